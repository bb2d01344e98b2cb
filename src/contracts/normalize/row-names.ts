// Separates the static text in a row control's name ("Edit") from the row's data ("Acme").
import {
  type ActionNode,
  type ContractNode,
  type EntityNode,
  type FieldNode,
  walkNodes,
} from '../../model/page-contract.ts';
import { excludeValues } from '../../shared/collections.ts';
import { DATA_PLACEHOLDER } from '../snapshot-node.ts';
import { stripNumbers, stripValues } from './strip-data.ts';

type RowControl = ActionNode | FieldNode;

export interface RowControlName {
  name: string;
  /** True if the entire control name is probably the row's title, as in a link to the record. */
  isData: boolean;
}

export interface RowAnalysis {
  names: Map<ContractNode, RowControlName>;
  /** The data texts of each row, including its title. */
  texts: Map<EntityNode, string[]>;
}

// Matches common command names. Required for a single row, which has no sibling rows for name comparison.
const COMMAND_PATTERN =
  /^(?:add|approve|archive|cancel|close|copy|delete|details|download|duplicate|edit|export|more|open|print|reject|remove|rename|restore|save|select|share|show|view)\b/i;
const MAX_TITLE_COUNT = 20;

const isLink = (node: RowControl): boolean => node.kind === 'action' && node.role === 'link';
const isInput = (node: RowControl): boolean => node.kind === 'field' && node.type !== 'checkbox';

function getRowControls(row: EntityNode): RowControl[] {
  return [...walkNodes(row.children)].flatMap(([node, parents]) =>
    (node.kind === 'action' || node.kind === 'field') && !parents.some(({ kind }) => kind === 'entity') ? node : [],
  );
}

function createRowCounter(namesByRow: string[][]): (name: string) => number {
  const groups = Map.groupBy(
    namesByRow.flatMap((names) => [...new Set(names)]),
    (name) => name,
  );
  return (name) => groups.get(name)?.length ?? 0;
}

function getRowDataTexts(row: EntityNode, controls: RowControl[]): string[] {
  const values = controls.flatMap((node) => (node.kind === 'field' && node.type === 'text' ? (node.value ?? []) : []));
  // `row.texts` includes link texts and field labels, which name controls and are not row data.
  const labels = controls.flatMap((node) =>
    isLink(node) || isInput(node) || COMMAND_PATTERN.test(node.name) ? node.name : [],
  );
  return [...excludeValues(row.texts, labels), ...values];
}

/**
 * Normalizes the control names of the sibling `rows`. `stripData` removes typed values and data patterns from a name.
 */
export function analyzeRows(rows: EntityNode[], stripData: (name: string) => string): RowAnalysis {
  const rowContents = rows.map((row) => {
    const controls = getRowControls(row);
    return { row, controls, texts: getRowDataTexts(row, controls) };
  });
  const countRowsWithRawName = createRowCounter(rowContents.map(({ controls }) => controls.map(({ name }) => name)));
  const normalizedRows = rowContents.map(({ row, controls, texts }) => {
    // A name that occurs in several rows is static, even if it shares a word with a cell.
    const uniqueControls = controls.filter(({ name }) => name !== '' && countRowsWithRawName(name) === 1);
    const titles = uniqueControls
      .map(({ name }) => name)
      .filter((name) => !COMMAND_PATTERN.test(name))
      .slice(0, MAX_TITLE_COUNT);
    const normalizeControlName = (node: RowControl): string => {
      const dataTexts = uniqueControls.includes(node)
        ? [...texts, row.id ?? '', ...titles.filter((title) => title !== node.name)]
        : [];
      return stripNumbers(stripData(stripValues(node.name, dataTexts)));
    };
    return { row, texts, names: new Map(controls.map((node) => [node, normalizeControlName(node)])) };
  });
  const countRowsWithName = createRowCounter(normalizedRows.map(({ names }) => [...names.values()]));
  const isUniqueName = (name: string): boolean => countRowsWithName(name) === 1;
  const hasUniqueNameInEveryRow =
    rows.length > 1 && normalizedRows.every(({ names }) => [...names.values()].some(isUniqueName));

  const result: RowAnalysis = { names: new Map(), texts: new Map() };
  for (const { row, texts, names } of normalizedRows) {
    const hasNoText = texts.length === 0;
    for (const [node, name] of names) {
      const command = COMMAND_PATTERN.exec(name)?.[0];
      const isPossiblyData =
        name !== '' && isUniqueName(name) && (hasUniqueNameInEveryRow || isLink(node) || (hasNoText && !isInput(node)));
      const isData = name === DATA_PLACEHOLDER || (isPossiblyData && !command && !name.includes(DATA_PLACEHOLDER));
      if (isData) texts.push(node.name);
      // Handles a partial match, such as "Edit Ada" in a row with the cell text "Ada Lovelace".
      const words = isPossiblyData && command ? texts.flatMap((text) => text.split(' ')) : [];
      const dataWords = words.filter((word) => word !== command);
      result.names.set(node, { name: stripValues(name, dataWords), isData });
    }
    result.texts.set(row, texts);
  }
  return result;
}
