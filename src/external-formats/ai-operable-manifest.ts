// The ai-operable manifest: an app's modules with their routes, actions and fields.
import * as z from 'zod';
import { textSchema } from '../shared/schemas.ts';
import { isSameName } from '../shared/text.ts';

const actionSchema = z.object({ id: z.string(), label: z.string().optional(), confirm: z.boolean().nullish() });

const fieldSchema = z.object({
  id: z.string(),
  label: z.string().optional(),
  type: z.string().default('text'),
  options: z.array(textSchema).nullish(),
});

const moduleSchema = z.object({
  label: z.string().optional(),
  route: z.string(),
  actions: z.array(actionSchema).default([]),
  fields: z.array(fieldSchema).default([]),
});

export const manifestSchema = z.object({
  generatedAt: textSchema.optional(),
  modules: z.record(z.string(), moduleSchema),
});

export type Manifest = z.output<typeof manifestSchema>;
export type ManifestModule = z.output<typeof moduleSchema>;

export function findModuleByName({ modules }: Manifest, name: string): ManifestModule | undefined {
  if (Object.hasOwn(modules, name)) return modules[name];
  return Object.entries(modules).find(
    ([key, { label = key }]) => isSameName(key, name) || isSameName(label, name),
  )?.[1];
}

/** Returns false if `route` has a parameter or a wildcard, because it then identifies no single URL. */
export function canOpenModule({ route }: ManifestModule): boolean {
  return !/\/:|\*/.test(route);
}

/**
 * Returns true if one of `names` matches a manifest action that has `confirm`. Action labels are compared only if
 * `hasDeclaredId` is false.
 */
export function isDangerousInManifest({ modules }: Manifest, names: string[], hasDeclaredId: boolean): boolean {
  const isMatchingAction = ({ id, label }: ManifestModule['actions'][number]): boolean =>
    names.some((name) => name === id || (!hasDeclaredId && isSameName(name, label ?? id)));
  return Object.values(modules).some(({ actions }) =>
    actions.some((action) => action.confirm && isMatchingAction(action)),
  );
}

/** Returns the DOM id of an unannotated manifest field: the part of `fieldId` after the first dot. */
export function getFieldDomId({ modules }: Manifest, fieldId: string): string | undefined {
  const isListed = Object.values(modules).some(({ fields }) => fields.some(({ id }) => id === fieldId));
  return isListed && fieldId.includes('.') ? fieldId.slice(fieldId.indexOf('.') + 1) : undefined;
}
