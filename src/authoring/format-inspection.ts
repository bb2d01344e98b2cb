import type { ChalkInstance } from 'chalk';
import type { Finding, InspectedControl, InspectedNode, Inspection } from '../injected/authoring/protocol.ts';
import { getTargetName } from '../model/page-contract.ts';
import { describeScreen } from '../model/screen-matching.ts';
import type { TargetQuery } from '../model/target-query.ts';
import { indentLines, sanitizeLine } from '../results/terminal-text.ts';
import { serializeInlineValue } from '../scenario/serialize.ts';
import { formatCount, isSameName, quoteText, truncateText } from '../shared/text.ts';

const MAX_OPTION_COUNT = 8;
const MAX_COLUMN_WIDTH = 40;

interface TreeRow {
  treeColumn: string;
  targetColumn: string;
  details: string[];
}

function formatQuery({ target, in: scopes = [], nth }: TargetQuery): string {
  const scopeText = scopes.length > 0 ? `in: ${serializeInlineValue(scopes.length === 1 ? scopes[0] : scopes)}` : '';
  return [serializeInlineValue(target), scopeText, nth ? `nth: ${nth}` : ''].filter(Boolean).join('  ');
}

function getControlDetails(node: InspectedControl): string[] {
  const target = node.query?.target;
  const label =
    node.name &&
    !(typeof target === 'string' && isSameName(target, node.name)) &&
    quoteText(truncateText(node.name, 50));
  if (node.kind === 'action') {
    const flags = [node.submits && 'submits', node.opens && 'opens more', node.confirm && 'needs approve: true'];
    return [label, ...flags, ...node.states].filter((detail): detail is string => Boolean(detail));
  }
  const { options = [], value = '' } = node;
  const optionsText = [...options.slice(0, MAX_OPTION_COUNT), ...(options.length > MAX_OPTION_COUNT ? ['…'] : [])].join(
    ' | ',
  );
  const details = [
    label,
    node.required && 'required',
    ...node.states,
    String(value) && `= ${truncateText(String(value), 40)}`,
    optionsText && `[${truncateText(optionsText, 100)}]`,
    node.error !== undefined && `invalid: ${truncateText(node.error)}`,
  ];
  return details.filter((detail): detail is string => Boolean(detail));
}

function getNodeColumns(node: InspectedNode): [kind: string, targetColumn: string, details: string[]] {
  switch (node.kind) {
    case 'folded':
      return [`… ${formatCount(node.count, `more ${node.type}`)}`, '', []];
    case 'entity':
      return [
        node.type,
        '',
        [node.id && `id ${node.id}`, truncateText(node.texts.join(' · '), 70)].flatMap((detail) => detail || []),
      ];
    case 'action':
    case 'field':
      return [
        node.kind === 'action' ? node.role : node.type,
        node.query ? formatQuery(node.query) : '(no target)',
        getControlDetails(node),
      ];
    default: {
      const name = getTargetName(node);
      return [
        node.kind,
        name && serializeInlineValue(name),
        node.name && node.name !== name ? [quoteText(truncateText(node.name, 50))] : [],
      ];
    }
  }
}

function createTreeRows(nodes: InspectedNode[], prefix = ''): TreeRow[] {
  return nodes.flatMap((node, index) => {
    const isLast = index === nodes.length - 1;
    const [kind, targetColumn, details] = getNodeColumns(node);
    const row = {
      treeColumn: sanitizeLine(`${prefix}${isLast ? '└' : '├'} ${kind}`),
      targetColumn: sanitizeLine(targetColumn),
      details,
    };
    return [row, ...('children' in node ? createTreeRows(node.children, `${prefix}${isLast ? ' ' : '│'} `) : [])];
  });
}

function getColumnWidth(texts: string[]): number {
  return texts.reduce((maxWidth, { length }) => (length > MAX_COLUMN_WIDTH ? maxWidth : Math.max(maxWidth, length)), 0);
}

function formatTree(nodes: InspectedNode[], chalk: ChalkInstance): string {
  const rows = createTreeRows(nodes);
  const treeWidth = getColumnWidth(rows.flatMap(({ treeColumn, targetColumn }) => (targetColumn ? treeColumn : [])));
  const targetWidth = getColumnWidth(
    rows.flatMap(({ targetColumn, details }) => (details.length > 0 ? targetColumn : [])),
  );
  const formatRow = ({ treeColumn, targetColumn, details }: TreeRow): string => {
    const target =
      targetColumn && `  ${chalk.cyan(details.length > 0 ? targetColumn.padEnd(targetWidth) : targetColumn)}`;
    const detailsText = details.length > 0 ? `  ${chalk.dim(sanitizeLine(details.join(', ')))}` : '';
    return chalk.dim(target || detailsText ? treeColumn.padEnd(treeWidth) : treeColumn) + target + detailsText;
  };
  return rows.map(formatRow).join('\n') || 'The page has no actions or fields.';
}

/** Groups `findings` by `fix`, so that each fix is printed once. */
function formatFindings(findings: Finding[], chalk: ChalkInstance): string[] {
  const formatFinding = ({ element, message, query }: Finding): string =>
    `- ${sanitizeLine(`${element} ${message}.`)}${query ? chalk.dim(sanitizeLine(` Until then: ${formatQuery(query)}`)) : ''}`;
  return [...Map.groupBy(findings, ({ fix }) => fix)].map(
    ([fix, group]) => `${group.map(formatFinding).join('\n')}\n${indentLines(sanitizeLine(`Fix: ${fix}`))}`,
  );
}

export function formatInspection({ screen, modal, nodes, findings }: Inspection, chalk: ChalkInstance): string {
  const heading = `${chalk.bold('Screen')} ${sanitizeLine(describeScreen(screen).join(', '))}`;
  const formattedFindings = formatFindings(findings, chalk);
  return [
    modal ? `${heading}\nA modal dialog hides the rest of the page.` : heading,
    formatTree(nodes, chalk),
    ...(formattedFindings.length > 0
      ? [
          `${chalk.yellow.bold(`${formatCount(findings.length, 'thing')} to fix in the app`)}\n${formattedFindings.join('\n')}`,
        ]
      : []),
  ].join('\n\n');
}
