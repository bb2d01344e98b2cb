import { ACTION_STATES } from '../../model/page-contract.ts';
import { formatSuggestion } from '../../shared/suggest.ts';
import { quoteText } from '../../shared/text.ts';
import { describeElement } from '../dom/describe.ts';
import { findClosest, queryAll } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { getAnnotation, getAnnotationList } from '../read/annotations.ts';
import { findClosestEntity } from '../read/entities.ts';
import type { Finding } from './protocol.ts';

const FIELD_TYPES =
  'text email password number tel url date datetime time select multiselect checkbox radio textarea file range color';
const ALLOWED_VALUES: Record<string, string[]> = {
  role: 'action field form table modal nav-item status section screen'.split(' '),
  state: [...ACTION_STATES, 'idle', 'empty'],
  'field-type': FIELD_TYPES.split(' '),
  type: FIELD_TYPES.split(' '),
  required: ['true', 'false'],
  status: ['success', 'error', 'info'],
};
const ID_ANNOTATIONS = ['id', 'action', 'field', 'screen', 'module', 'section', 'entity', 'entity-id'];
const OTHER_ANNOTATIONS = 'result event feedback label description sensitive route options confirm'.split(' ');
const KNOWN_ATTRIBUTES = [...Object.keys(ALLOWED_VALUES), ...ID_ANNOTATIONS, ...OTHER_ANNOTATIONS].map(
  (name) => `data-ai-${name}`,
);

type AnnotationIssue = Pick<Finding, 'rule' | 'message' | 'fix'>;

function findUnknownAttributes(element: Element): AnnotationIssue[] {
  return element
    .getAttributeNames()
    .filter((name) => name.startsWith('data-ai-') && !KNOWN_ATTRIBUTES.includes(name))
    .map((name) => {
      const suggestion = formatSuggestion(
        name.slice(8),
        KNOWN_ATTRIBUTES.map((attribute) => attribute.slice(8)),
      );
      return {
        rule: 'unknown-attribute',
        message: `has the unknown attribute ${name}`,
        fix: suggestion ?? 'Remove it.',
      };
    });
}

function findUnknownValues(element: Element): AnnotationIssue[] {
  return Object.entries(ALLOWED_VALUES).flatMap(([name, allowedValues]) =>
    getAnnotationList(element, name)
      .filter((value) => !allowedValues.includes(value))
      .map((value) => ({
        rule: `unknown-${name}`,
        message: `has the unknown data-ai-${name} ${quoteText(value)}`,
        fix: formatSuggestion(value, allowedValues) ?? `Use one of ${allowedValues.join(', ')}.`,
      })),
  );
}

function findEmptyIds(element: Element): AnnotationIssue[] {
  return ID_ANNOTATIONS.filter((name) =>
    /^(\s*|undefined|null|\[object Object\])$/.test(element.getAttribute(`data-ai-${name}`) ?? '-'),
  ).map((name) => ({
    rule: 'empty-id',
    message: `has an empty data-ai-${name} attribute`,
    fix: 'Set a value, or remove the attribute.',
  }));
}

function findMissingEntityType(element: Element): AnnotationIssue[] {
  if (!getAnnotation(element, 'entity-id') || findClosest(element, '[data-ai-entity]')) return [];
  const suggestedFix = 'Add data-ai-entity to the element or to its table.';
  return [{ rule: 'no-entity-type', message: 'has a data-ai-entity-id but no entity type', fix: suggestedFix }];
}

/** Duplicate `data-ai-id` values are allowed across rows, and across layouts of which only one is visible. */
function findDuplicateIds(): Finding[] {
  const annotatedElements = queryAll('[data-ai-id]:not([data-ai-id=""])').filter(isVisible);
  const groups = [...Map.groupBy(annotatedElements, findClosestEntity).values()].flatMap((rowElements) => [
    ...Map.groupBy(rowElements, (element) => getAnnotation(element, 'id') ?? ''),
  ]);
  return groups
    .filter(([, duplicates]) => duplicates.length > 1)
    .map(([id, duplicates]) => ({
      rule: 'repeated-id',
      element: describeElement(duplicates[0] as Element),
      message: `shares data-ai-id ${quoteText(id)} with ${describeElement(duplicates[1] as Element)}`,
      fix: 'Assign a unique data-ai-id to each element. Only data-ai-action allows duplicate values.',
    }));
}

/** Findings with the same message, as from a repeated component, are reported once. */
export function findAnnotationIssues(): Finding[] {
  const findings = queryAll('*')
    .filter((element) => element.getAttributeNames().some((name) => name.startsWith('data-ai-')))
    .flatMap((element) =>
      [findUnknownAttributes, findUnknownValues, findEmptyIds, findMissingEntityType]
        .flatMap((findIssues) => findIssues(element))
        .map((issue) => ({ ...issue, element: describeElement(element) })),
    );
  return [...Map.groupBy([...findings, ...findDuplicateIds()], ({ message }) => message).values()].flatMap(
    ([firstFinding]) => firstFinding ?? [],
  );
}
