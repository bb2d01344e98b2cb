import {
  type ActionNode,
  type ContainerNode,
  type ContractNode,
  type EntityNode,
  type FieldNode,
  type PageContract,
  type Screen,
  walkNodes,
} from '../../model/page-contract.ts';
import { convertToKebabCase, isSameName, normalizeName } from '../../shared/text.ts';
import { mergeNodeInstances } from '../merge.ts';
import { DATA_PLACEHOLDER, isControl, locateSubtree, type SnapshotNode } from '../snapshot-node.ts';
import { DataTracker } from './data-tracker.ts';
import { getNodeIdentity, type NamedNode, type NodeIdentity, normalizeSiblingNames } from './node-identity.ts';
import { extractRecordNames, findRowLinkIds, inferRoutePattern } from './route-pattern.ts';
import { analyzeRows, type RowAnalysis } from './row-names.ts';
import { stripNumbers } from './strip-data.ts';

interface NormalizationContext {
  heading: string;
  /** IDs of the records that the screen and the enclosing rows represent. */
  recordIds: string[];
  /** Candidate names of the record. Set only if the screen or dialog shows a single record. */
  recordNames?: string[];
  row?: { texts: string[]; names: RowAnalysis['names'] };
  isInTable?: boolean;
  /** Collects dialogs, which become direct children of the screen regardless of their position in the DOM. */
  dialogs: SnapshotNode[];
}

// Pagination is omitted, because the number of pages and their enabled state depend on the data.
const PAGINATION_PATTERN = /paginat|^pager$|^pages$/i;

/** Converts pages to snapshots with the data removed. Use one instance per test, since it tracks data across pages. */
export class SnapshotNormalizer {
  private readonly dataTracker: DataTracker;

  constructor(masks: (string | RegExp)[] = []) {
    this.dataTracker = new DataTracker(masks);
  }

  /**
   * Returns the page as a screen node with children in DOM order. `typedValues` has every value that the test has
   * typed.
   */
  normalizePage({ screen, nodes }: PageContract, typedValues: Iterable<string> = []): SnapshotNode {
    this.dataTracker.setTypedValues(typedValues);
    this.dataTracker.registerRowTexts([findRowLinkIds(nodes)]);
    const route =
      screen.declaredRoute ?? inferRoutePattern(screen, this.dataTracker.getDataKeys(), this.dataTracker.masks);
    const isRecordScreen = route.includes('/:') || screen.entityId !== undefined;
    const dialogs: SnapshotNode[] = [];
    const children = this.normalizeNodes(nodes, {
      heading: screen.heading,
      recordIds: screen.entityId ? [screen.entityId] : [],
      recordNames: isRecordScreen ? extractRecordNames(screen.heading, route) : undefined,
      dialogs,
    });
    const root: SnapshotNode = {
      kind: 'screen',
      id: screen.declaredId ?? route,
      declared: screen.declaredId !== undefined,
      routes: [route],
      parts: [...children, ...dialogs],
    };
    return mergeNodeInstances([{ ...root, labels: isRecordScreen ? [] : this.getStaticHeadings(screen, root) }]);
  }

  /**
   * A heading may contain a user or record name, so it is kept only if it also occurs in the screen's ID, route or
   * title, or in an action's ID.
   */
  private getStaticHeadings({ heading, title }: Screen, root: SnapshotNode): string[] {
    const name = stripNumbers(this.dataTracker.stripData(heading));
    const key = normalizeName(name);
    const isInScreenMetadata = [root.id, ...(root.routes ?? []), title].some((text) =>
      normalizeName(text).includes(key),
    );
    const hasMatchingAction = (): boolean =>
      locateSubtree(root).some(({ node }) => node.kind === 'action' && isSameName(node.id, name));
    return key !== '' && (isInScreenMetadata || hasMatchingAction()) ? [name] : [];
  }

  private normalizeNodes(nodes: ContractNode[], context: NormalizationContext): SnapshotNode[] {
    const namedNodes = nodes.filter((node): node is NamedNode => node.kind !== 'entity');
    const names = new Map(namedNodes.map((node) => [node, this.normalizeNodeName(node, context)]));
    const labels = normalizeSiblingNames(namedNodes, (node) => ({ name: names.get(node) ?? '', kind: node.kind }));
    const rows = this.normalizeRows(nodes, context);
    const snapshotNodes = nodes.flatMap((node) => {
      if (node.kind === 'entity') return rows.get(node) ?? [];
      const [name = '', label = ''] = [names.get(node), labels.get(node)];
      const identity = getNodeIdentity(
        'children' in node ? { ...node, fallbacks: [] } : node,
        label,
        context.recordIds,
        context.row?.texts,
      );
      if (identity && name !== label) identity.hints = { numberedId: convertToKebabCase(name) };
      if ('children' in node) return this.normalizeContainer(node, identity, context);
      return identity ? this.normalizeControl(node, identity, context) : [];
    });
    flagPartlyEmptyTables(snapshotNodes);
    return snapshotNodes;
  }

  private normalizeNodeName(node: NamedNode, { row, recordNames }: NormalizationContext): string {
    if (row) return row.names.get(node)?.name ?? '';
    if (node.kind === 'dialog') return this.dataTracker.stripData(node.name, recordNames ?? []);
    const name = this.dataTracker.stripData(node.name, node.kind === 'field' ? undefined : recordNames);
    // An action whose whole name equals a heading or cell text is still treated as static.
    return name === DATA_PLACEHOLDER && node.kind === 'action' ? this.dataTracker.stripData(node.name) : name;
  }

  private normalizeRows(nodes: ContractNode[], context: NormalizationContext): Map<ContractNode, SnapshotNode> {
    const entities = nodes.filter((node): node is EntityNode => node.kind === 'entity');
    const snapshotNodes = new Map<ContractNode, SnapshotNode>();
    for (const [type, rows] of Map.groupBy(entities, (entity) => entity.type)) {
      const { names, texts } = analyzeRows(rows, (name) => this.dataTracker.stripRowData(name));
      this.dataTracker.registerRowTexts([...texts.values()]);
      for (const row of rows) {
        const recordIds = row.id ? [...context.recordIds, row.id] : context.recordIds;
        const children = this.normalizeNodes(row.children, {
          ...context,
          recordIds,
          row: { names, texts: texts.get(row) ?? [] },
        });
        snapshotNodes.set(row, {
          kind: 'entity',
          id: type,
          declared: type !== 'row' && type !== 'item',
          parts: children,
          hints: type === 'row' && !context.isInTable ? { candidateIds: this.listStaticIds(row, context) } : undefined,
        });
      }
    }
    return snapshotNodes;
  }

  /** Returns the IDs that the descendants of `row` would have outside a row, with and without their numbers. */
  private listStaticIds(row: EntityNode, context: NormalizationContext): string[] {
    return [...walkNodes(row.children)].flatMap(([node]) => {
      if (node.kind === 'entity') return [];
      const name = this.normalizeNodeName(node, context);
      return [name, stripNumbers(name)].flatMap((label) => getNodeIdentity(node, label, context.recordIds)?.id ?? []);
    });
  }

  private normalizeContainer(
    node: ContainerNode,
    identity: NodeIdentity | undefined,
    context: NormalizationContext,
  ): SnapshotNode[] {
    const kind = node.kind === 'frame' ? 'section' : node.kind;
    // A banner, or a section named after the page heading, has no stable name of its own.
    const isPageLayout =
      kind === 'section' && !identity?.declared && (node.name === context.heading || node.role === 'banner');
    const stableIdentity = identity?.id === DATA_PLACEHOLDER || isPageLayout ? undefined : identity;
    if (stableIdentity && !stableIdentity.declared && PAGINATION_PATTERN.test(stableIdentity.id)) return [];
    const isDialog = kind === 'dialog';
    const children = this.normalizeNodes(
      node.children,
      isDialog
        ? { ...context, row: undefined, recordNames: context.recordNames ?? [] }
        : { ...context, isInTable: kind === 'table' },
    );
    // An unnamed section is a layout wrapper, so its children replace it.
    if (!stableIdentity && kind === 'section') return children;
    const snapshotNode: SnapshotNode = {
      kind,
      id: kind,
      ...stableIdentity,
      entity: kind === 'table' ? node.entity : undefined,
      parts: children,
    };
    if (isDialog) context.dialogs.push(snapshotNode);
    return isDialog ? [] : [snapshotNode];
  }

  private normalizeControl(
    node: ActionNode | FieldNode,
    identity: NodeIdentity,
    { row }: NormalizationContext,
  ): SnapshotNode[] {
    if (node.kind === 'action' && node.transient) return [];
    if (row?.names.get(node)?.isData || identity.id === DATA_PLACEHOLDER) {
      if (!identity.declared)
        return row
          ? [
              {
                kind: node.kind,
                id: DATA_PLACEHOLDER,
                hints: { candidateIds: [identity.id, convertToKebabCase(stripNumbers(node.name))] },
              },
            ]
          : [];
      identity.labels = [DATA_PLACEHOLDER];
    }
    if (node.kind === 'field')
      return [{ kind: 'field', ...identity, ...this.getFieldAttributes(node, row !== undefined) }];
    const isDisabled = node.states.includes('disabled') && !node.states.includes('loading');
    return [{ kind: 'action', ...identity, disabled: isDisabled, confirm: node.confirm, submits: node.submits }];
  }

  private getFieldAttributes(
    { type, required, value = [], options = [] }: FieldNode,
    isInRow: boolean,
  ): Partial<SnapshotNode> {
    const nonEmptyValues = [value]
      .flat()
      .filter((fieldValue) => fieldValue !== '' && !(type === 'checkbox' && fieldValue === 'false'));
    const optionLabels = options.filter(Boolean).map((option) => this.dataTracker.stripData(option));
    return {
      types: [type],
      required: required || undefined,
      prefilled:
        required && (isInRow || nonEmptyValues.some((fieldValue) => !this.dataTracker.isTypedValue(fieldValue))),
      options: [...normalizeSiblingNames(optionLabels, (name) => ({ name, kind: 'field' })).values()],
    };
  }
}

function flagPartlyEmptyTables(snapshotNodes: SnapshotNode[]): void {
  const tables = snapshotNodes.filter(({ kind }) => kind === 'table');
  for (const sameIdTables of Map.groupBy(tables, ({ id }) => id).values()) {
    const emptyTable = sameIdTables.find((table) => table.parts?.every(isControl));
    if (emptyTable && sameIdTables.length > 1) emptyTable.hints = { ...emptyTable.hints, isPartlyEmpty: true };
  }
}
