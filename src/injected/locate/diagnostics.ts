// Builds the failure for a query with no match or several matches. Runs once, when the step times out.

import { getTargetName } from '../../model/page-contract.ts';
import type { Scope, TargetQuery } from '../../model/target-query.ts';
import { deferTruncation } from '../../shared/deferred-truncation.ts';
import type { Failure } from '../../shared/failure.ts';
import { formatSuggestion, sortByNameDistance } from '../../shared/suggest.ts';
import { isSameName, quoteText } from '../../shared/text.ts';
import { formatPartialMatchHint } from '../../shared/text-match.ts';
import { describeElement, getReportBox } from '../dom/describe.ts';
import { getSearchableLines, getVisibleText } from '../dom/text.ts';
import { compareDocumentOrder, queryAll } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { CONTAINER_SELECTOR, getContainerKind, getContainerNames } from '../read/containers.ts';
import { findVisibleEntities, getEntity } from '../read/entities.ts';
import { findFields, getFieldVisibility } from '../read/fields.ts';
import { describeOpaqueElements } from '../read/opaque-elements.ts';
import type { Task } from '../task.ts';
import { type ClosestTarget, listClosestTargets, selectName } from './closest-targets.ts';
import { findMatches } from './matches.ts';
import { describeScope, describeScopes } from './scopes.ts';
import { getCandidateElement, type LocatorCandidate, type SearchResult } from './search.ts';
import { findUniqueScopes } from './unique-scopes.ts';

const MAX_LISTED_CANDIDATE_COUNT = 20;
const MAX_INSPECTED_ELEMENT_COUNT = 400;

export function formatCandidateList(items: string[]): string[] {
  const uniqueItems = [...new Set(items.filter(Boolean))];
  const omittedCount = uniqueItems.length - MAX_LISTED_CANDIDATE_COUNT;
  return [
    ...uniqueItems.slice(0, MAX_LISTED_CANDIDATE_COUNT).map((item) => deferTruncation(item, 100)),
    ...(omittedCount > 0 ? [`… and ${omittedCount} more`] : []),
  ];
}

export async function explainNoMatch(task: Task, query: TargetQuery, searchResult: SearchResult): Promise<Failure> {
  const { matches, candidates, isScopeFound } = searchResult;
  if (!isScopeFound && matches.missingScope) return explainMissingScope(matches.missingScope);
  const targetDescription = describeQuery(query);
  if (candidates.length > 0) {
    const message = `nth is ${query.nth}, but the page has only ${candidates.length} of the ${targetDescription}`;
    return { kind: 'locate-failed', message };
  }
  const closestTargets = await listClosestTargets(task, query);
  const candidateList = formatCandidateList(closestTargets.map(formatClosestTarget));
  const unreachableMatch = matches.findUnreachableMatch();
  if (unreachableMatch) {
    const reason = unreachableMatch.blockingModal
      ? `is behind ${describeModal(unreachableMatch.blockingModal)}`
      : 'is hidden';
    const hint = unreachableMatch.blockingModal
      ? 'Close the dialog first. If it can appear at any time, declare it under `overlays`.'
      : 'If the element is visible only on hover, or in a menu or tab, add a preceding step that makes it visible.';
    return { kind: 'not-actionable', message: `The ${targetDescription} ${reason}`, offered: candidateList, hint };
  }
  const hint = getNoMatchHint(query, closestTargets) ?? getOpaqueElementHint();
  return { kind: 'locate-failed', message: `The page has no ${targetDescription}`, offered: candidateList, hint };
}

/** Formats `target` in YAML flow syntax. A comment marks one that requires removing the step's `in`. */
function formatClosestTarget({ name, selection, scopeDistance }: ClosestTarget): string {
  const option = selection && ('in' in selection ? `in: ${formatScopeAsYaml(selection.in)}` : `nth: ${selection.nth}`);
  const comment = scopeDistance > 0 && !(selection && 'in' in selection) ? '  # without `in`' : '';
  return `${option ? `${name}, ${option}` : name}${comment}`;
}

function getNoMatchHint(query: TargetQuery, closestTargets: ClosestTarget[]): string | undefined {
  const { kind, target } = query;
  if (typeof target !== 'string') return undefined;
  if (closestTargets.some(({ name, scopeDistance }) => scopeDistance > 0 && isSameName(name, target)))
    return `The page has ${quoteText(target)} outside that scope.`;
  const actionMatches = kind === 'field' ? findMatches({ ...query, kind: 'action' }) : undefined;
  if (actionMatches?.elements.length && !actionMatches.isTextMatch)
    return `${quoteText(target)} is an action. Click it with executeAction. To upload through it, the value must be the path of an existing file.`;
  const [text] = actionMatches?.elements ?? [];
  const nextField =
    text &&
    findFields().find((field) => compareDocumentOrder(text, field) < 0 && getFieldVisibility(field) === 'visible');
  if (nextField)
    return `That text is not marked up as a label. The field after it is ${quoteText(selectName(nextField, target))}.`;
  return formatSuggestion(
    target,
    closestTargets.flatMap(({ name, scopeDistance }) => (scopeDistance === 0 ? name : [])),
  );
}

function describeModal(modal: Element): string {
  const { name } = getContainerNames(modal);
  return name ? `the dialog ${quoteText(name)}` : `the overlay ${describeElement(modal)}`;
}

export function explainMissingScope(scope: Scope): Failure {
  const isByName = typeof scope === 'string';
  const names = isByName
    ? queryAll(CONTAINER_SELECTOR)
        .filter((element) => getContainerKind(element) && isVisible(element))
        .map((element) => getTargetName(getContainerNames(element)))
    : findVisibleEntities().slice(0, MAX_INSPECTED_ELEMENT_COUNT).map(describeEntity);
  return {
    kind: 'locate-failed',
    message: `Cannot search in ${describeScope(scope)}: the page has ${isByName ? 'no section, form, dialog, table or frame of that name' : 'none'}`,
    offered: formatCandidateList(isByName ? sortByNameDistance(scope, names) : names),
    hint: isByName ? formatSuggestion(scope, names) : getPartialScopeMatchHint(scope),
  };
}

function getPartialScopeMatchHint(scope: Exclude<Scope, string>): string | undefined {
  return 'text' in scope && document.body
    ? formatPartialMatchHint(getSearchableLines(document.body), scope.text)
    : undefined;
}

export function describeEntity(element: Element): string {
  const entity = getEntity(element);
  return [entity?.type, entity?.id, quoteText(deferTruncation(getVisibleText(element)))].filter(Boolean).join(' ');
}

export function explainAmbiguity(query: TargetQuery, candidates: LocatorCandidate[]): Failure {
  const candidateElements = candidates.map(getCandidateElement);
  const candidateList = candidateElements.slice(0, MAX_LISTED_CANDIDATE_COUNT).map((element, index) => {
    const [scope] = findUniqueScopes(
      element,
      candidateElements.filter((otherElement) => otherElement !== element),
    );
    return `${describeElement(element)}: ${scope ? `in: ${formatScopeAsYaml(scope)}` : `nth: ${index + 1}`}`;
  });
  return {
    kind: 'ambiguous-target',
    message: `The ${describeQuery(query)} matches ${candidates.length} elements`,
    offered: candidateList,
    hint: 'Add the `in` or `nth` listed next to the intended element.',
    box: candidateElements[0] && getReportBox(candidateElements[0]),
  };
}

export function getOpaqueElementHint(): string | undefined {
  const [description] = describeOpaqueElements();
  return description && `The page has ${description}, whose content cannot be inspected.`;
}

/** Formats a scope in the YAML flow syntax of a step's `in` option. */
function formatScopeAsYaml(value: unknown): string {
  if (typeof value === 'string') return quoteText(value);
  const entries = Object.entries(value as object).map(
    ([key, entryValue]) => `${key}: ${key === 'entity' ? entryValue : formatScopeAsYaml(entryValue)}`,
  );
  return `{ ${entries.join(', ')} }`;
}

/** Formats a query for a message, such as `action "Save" in "Billing"`. */
export function describeQuery({ kind, target, in: scopes, isScope }: TargetQuery): string {
  if (isScope) return `content${describeScopes(scopes)}`;
  const name = typeof target === 'string' ? quoteText(target) : `with css ${quoteText(target.css)}`;
  return `${kind} ${name}${describeScopes(scopes)}`;
}
