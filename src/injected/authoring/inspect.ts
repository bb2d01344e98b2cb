import { type ContractNode, type EntityNode, walkNodes } from '../../model/page-contract.ts';
import { getTimestampMs } from '../natives.ts';
import { readDocument } from '../read/page.ts';
import type { Task } from '../task.ts';
import { findAnnotationIssues } from './annotation-findings.ts';
import { generateQuery, queryThroughFrame } from './generate-query.ts';
import { findNamingIssues, findOpaqueElementIssues, findRolelessButtons } from './naming-findings.ts';
import type { Finding, InspectedControl, InspectedNode, Inspection } from './protocol.ts';

/** Verifying one target searches the whole page, so the total time is quadratic in the page size. */
const QUERY_GENERATION_TIMEOUT_MS = 15_000;

export interface RowFoldOptions {
  /** The maximum number of rows to keep from one list. */
  maxRowCount: number;
  /** If true, a row with the same controls as an earlier row is also omitted from the result. */
  shouldFoldSimilarRows: boolean;
}

/** Returns a key for the row's controls that excludes the row's data. */
function getRowSignature({ children, texts }: EntityNode): string {
  const containsRowData = (name: string): boolean => texts.length > 1 && texts.some((text) => name.includes(text));
  return [...walkNodes(children)]
    .map(([node]) =>
      'name' in node ? (node.declaredId ?? (containsRowData(node.name) ? node.kind : node.name)) : node.type,
    )
    .join('\n');
}

function foldRows(
  nodes: ContractNode[],
  { maxRowCount, shouldFoldSimilarRows }: RowFoldOptions,
): (ContractNode | InspectedNode)[] {
  const signatures = new Set<string>();
  const foldedNodes: (ContractNode | InspectedNode)[] = [];
  for (const [index, node] of nodes.entries()) {
    const lastNode = foldedNodes.at(-1);
    if (node.kind !== 'entity') {
      foldedNodes.push(node);
      continue;
    }
    const signature = shouldFoldSimilarRows ? getRowSignature(node) : String(index);
    if (signatures.size < maxRowCount && !signatures.has(signature)) {
      signatures.add(signature);
      foldedNodes.push(node);
    } else if (lastNode?.kind === 'folded' && lastNode.type === node.type) lastNode.count++;
    else foldedNodes.push({ kind: 'folded', type: node.type, count: 1 });
  }
  return foldedNodes;
}

function* walkControls(nodes: InspectedNode[]): Generator<InspectedControl> {
  for (const node of nodes) {
    if ('children' in node) yield* walkControls(node.children);
    else if (node.kind !== 'folded') yield node;
  }
}

/** Returns the page contract with a verified target for each control, and the findings that prevent stable targets. */
export function inspectPage(task: Task, foldOptions: RowFoldOptions): Promise<Inspection> {
  return task.retryUntil(async () => {
    const { contract, elements } = readDocument();
    const findings: Finding[] = [];
    const matchCache = new Map<string, Element[]>();
    const deadlineMs = getTimestampMs() + QUERY_GENERATION_TIMEOUT_MS;
    let skippedControlCount = 0;

    const inspectFrame = async (frame: Element): Promise<InspectedNode[]> => {
      const frameInspection = await task.runInFrame(frame, inspectPage, foldOptions);
      for (const item of [...walkControls(frameInspection?.nodes ?? []), ...(frameInspection?.findings ?? [])]) {
        item.query &&= await queryThroughFrame(task, { frame, query: item.query });
      }
      findings.push(...(frameInspection?.findings ?? []));
      return frameInspection?.nodes ?? [];
    };

    const inspectNode = async (node: ContractNode | InspectedNode): Promise<InspectedNode> => {
      const element = elements.get(node as ContractNode);
      if (!element || node.kind === 'folded') return node;
      if (node.kind === 'frame') return { ...node, children: await inspectFrame(element) };
      if ('children' in node) return { ...node, children: await inspectNodes(node.children as ContractNode[]) };
      if (getTimestampMs() > deadlineMs) {
        skippedControlCount++;
        return node;
      }
      const control = { ...node, query: await generateQuery(task, element, node.kind, matchCache) };
      findings.push(...findNamingIssues(control, element));
      return control;
    };

    const inspectNodes = async (nodes: ContractNode[]): Promise<InspectedNode[]> => {
      const inspectedNodes: InspectedNode[] = [];
      for (const node of foldRows(nodes, foldOptions)) inspectedNodes.push(await inspectNode(node));
      return inspectedNodes;
    };

    const nodes = await inspectNodes(contract.nodes);
    if (skippedControlCount > 0) {
      const message = `is too large: target generation timed out for its last ${skippedControlCount} controls`;
      findings.push({ rule: 'too-many', element: 'The page', message, fix: 'Target the remaining controls by name.' });
    }
    findings.push(...(await findRolelessButtons(task)), ...findOpaqueElementIssues(), ...findAnnotationIssues());
    return { ...contract, nodes, findings };
  });
}
