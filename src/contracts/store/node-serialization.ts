// Converts snapshot nodes to and from their stored format, such as `{ action: save, label: Save }`.
import * as z from 'zod';
import { validateValue } from '../../shared/validate.ts';
import { NODE_KINDS, type SnapshotNode, type SnapshotNodeKind } from '../snapshot-node.ts';

const optionalStringSchema = z.string().optional();
const optionalStringListSchema = z.union([z.string(), z.array(z.string())], 'Expected text or a list').optional();
const optionalBooleanSchema = z.boolean().optional();

const storedNodeSchema = z.strictObject({
  ...(Object.fromEntries(NODE_KINDS.map((kind) => [kind, optionalStringSchema])) as Record<
    SnapshotNodeKind,
    typeof optionalStringSchema
  >),
  label: optionalStringListSchema,
  declared: optionalBooleanSchema,
  aliases: optionalStringListSchema,
  route: optionalStringListSchema,
  type: optionalStringListSchema,
  required: z.literal([true, false, 'sometimes']).optional(),
  prefilled: optionalBooleanSchema,
  options: optionalStringListSchema,
  disabled: optionalBooleanSchema,
  confirm: optionalBooleanSchema,
  submits: optionalBooleanSchema,
  lists: optionalStringSchema,
  parts: z.array(z.unknown()).optional(),
});

// A contract directory can contain tens of thousands of nodes, and a recursive schema validates them several times more
// slowly.
const compiledNodeSchema = z.compile(storedNodeSchema);

const normalizeToArray = (value?: string | string[]): string[] | undefined =>
  typeof value === 'string' ? [value] : value;

function deserializeNode(value: unknown, path: PropertyKey[], context: z.RefinementCtx): SnapshotNode | undefined {
  const { data: storedNode } = compiledNodeSchema.safeParse(value);
  const kinds = NODE_KINDS.filter((kind) => storedNode?.[kind] !== undefined);
  const [kind] = kinds;
  if (!storedNode || !kind || kinds.length > 1) {
    const [issue = { path: [], message: `Expected exactly one of ${NODE_KINDS.join(', ')}` }] =
      validateValue(storedNodeSchema, value).issues ?? [];
    context.addIssue({
      code: 'custom',
      path: [...path, ...issue.path],
      message: [issue.message, issue.hint].filter(Boolean).join('. '),
    });
    return undefined;
  }
  return {
    kind,
    id: storedNode[kind] ?? '',
    labels: normalizeToArray(storedNode.label),
    declared: storedNode.declared,
    aliases: normalizeToArray(storedNode.aliases),
    routes: normalizeToArray(storedNode.route),
    types: normalizeToArray(storedNode.type),
    required: storedNode.required || undefined,
    prefilled: storedNode.prefilled,
    options: normalizeToArray(storedNode.options),
    disabled: storedNode.disabled,
    confirm: storedNode.confirm,
    submits: storedNode.submits,
    entity: storedNode.lists,
    parts: storedNode.parts?.flatMap(
      (child, index) => deserializeNode(child, [...path, 'parts', index], context) ?? [],
    ),
  };
}

export const storedScreenSchema = z.unknown().transform((value, context): SnapshotNode => {
  const node = deserializeNode(value, [], context);
  if (node && node.kind !== 'screen') context.addIssue('Expected a screen');
  return node ?? z.NEVER;
});

export function serializeNode(node: SnapshotNode): Record<string, unknown> {
  const unwrapSingleItem = (list?: string[]): string | string[] | undefined => (list?.length === 1 ? list[0] : list);
  const { kind, id, declared, aliases, required, prefilled, options, disabled, confirm, submits, entity, parts } = node;
  return {
    [kind]: id,
    label: unwrapSingleItem(node.labels),
    declared,
    aliases,
    route: unwrapSingleItem(node.routes),
    type: unwrapSingleItem(node.types),
    required,
    prefilled,
    options,
    disabled,
    confirm,
    submits,
    lists: entity,
    parts: parts?.length ? parts.map(serializeNode) : undefined,
  };
}
