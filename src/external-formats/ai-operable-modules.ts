// Converts stored snapshots to ai-operable manifest modules, and a module to a PageContract.
import type { Contracts } from '../contracts/contracts.ts';
import { DATA_PLACEHOLDER, locateSubtree, type SnapshotNode } from '../contracts/snapshot-node.ts';
import type { ActionNode, FieldNode, PageContract } from '../model/page-contract.ts';
import type { Manifest, ManifestModule } from './ai-operable-manifest.ts';

function createManifestField({
  id,
  labels,
  types: [type = 'text'] = [],
  options,
}: SnapshotNode): ManifestModule['fields'][number] {
  const label = labels?.[0] ?? id;
  // The manifest format supports only the types text, number, date and select.
  const choices = type === 'checkbox' && !options ? ['true', 'false'] : options;
  if (choices && !choices.some((choice) => choice.includes(DATA_PLACEHOLDER)))
    return { id, label, type: 'select', options: choices };
  return { id, label, type: ['number', 'date', 'select'].includes(type) ? type : 'text' };
}

function createManifestModule(screen: SnapshotNode): ManifestModule {
  const nodes = locateSubtree(screen).map(({ node }) => node);
  const getUniqueNodes = (kind: SnapshotNode['kind']): SnapshotNode[] => [
    ...new Map(nodes.filter((node) => node.kind === kind).map((node) => [node.id, node])).values(),
  ];
  const isDangerousAction = (id: string): boolean => nodes.some((node) => node.id === id && node.confirm);
  return {
    label: screen.labels?.[0] ?? screen.id,
    route: screen.routes?.[0] ?? screen.id,
    actions: getUniqueNodes('action').map(({ id, labels }) => ({
      id,
      label: labels?.[0] ?? id,
      ...(isDangerousAction(id) && { confirm: true }),
    })),
    fields: getUniqueNodes('field').map(createManifestField),
  };
}

export function createManifestModules({ screens }: Contracts): Manifest['modules'] {
  return Object.fromEntries(screens.map((screen) => [screen.id, createManifestModule(screen)]));
}

/** Returns the page that `module` describes, with its route resolved against `baseUrl`. */
export function convertModuleToPage(moduleId: string, module: ManifestModule, baseUrl: string): PageContract {
  const actions = module.actions.map(
    ({ id, label, confirm }): ActionNode => ({
      kind: 'action',
      declaredId: id,
      name: label || id,
      role: 'button',
      states: [],
      confirm: confirm ?? false,
    }),
  );
  const fields = module.fields.map(
    ({ id, label, type, options }): FieldNode => ({
      kind: 'field',
      declaredId: id,
      name: label || id,
      type,
      required: false,
      states: [],
      options: options ?? undefined,
    }),
  );
  const url = URL.parse(module.route, baseUrl)?.href ?? baseUrl;
  return {
    screen: { declaredId: moduleId, heading: module.label ?? moduleId, title: '', url },
    nodes: [...actions, ...fields],
    modal: false,
  };
}
