// Finds the elements that a step cannot target, or can target only with a fragile query.
import { describeElement } from '../dom/describe.ts';
import { findClosest, getParent, queryAll } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { ACTION_SELECTOR } from '../read/actions.ts';
import { findOpenModal, isBehindModal } from '../read/dialogs.ts';
import { ENTITY_SELECTOR } from '../read/entities.ts';
import { findFields, getHitTarget } from '../read/fields.ts';
import { describeOpaqueElements } from '../read/opaque-elements.ts';
import type { Task } from '../task.ts';
import { getNameableElement, hasPointerCursor } from './click-target.ts';
import { generateQuery } from './generate-query.ts';
import type { Finding, InspectedControl } from './protocol.ts';

const MAX_ROLELESS_BUTTON_COUNT = 20;

export function findNamingIssues({ kind, query, ...identifiers }: InspectedControl, control: Element): Finding[] {
  const commonFields = { element: describeElement(control), query };
  if (!identifiers.name && !identifiers.declaredId && !identifiers.testId) {
    const suggestedFix = kind === 'field' ? 'Give it a <label> or an aria-label.' : 'Give it text or an aria-label.';
    return [{ ...commonFields, rule: 'no-label', message: 'has no label', fix: suggestedFix }];
  }
  // Controls with a duplicate name are reported once, for the first match.
  if (query && query.nth !== 1 && typeof query.target === 'string') return [];
  const suggestedFix =
    'Assign a unique label to each control, or move the controls into sections with distinct headings.';
  return [
    {
      ...commonFields,
      rule: 'duplicate',
      message: `shares its name with another ${kind}, and no \`in\` scope distinguishes them`,
      fix: suggestedFix,
    },
  ];
}

/** Finds elements that look clickable but have no role. */
export async function findRolelessButtons(task: Task): Promise<Finding[]> {
  const modal = findOpenModal();
  const fieldHitTargets = findFields().map(getHitTarget);
  const isRolelessButton = (element: Element): boolean =>
    (element.hasAttribute('onclick') || (hasPointerCursor(element) && !hasPointerCursor(getParent(element)))) &&
    !findClosest(element, `${ACTION_SELECTOR},label`) &&
    !element.matches(ENTITY_SELECTOR) &&
    !element.querySelector(ACTION_SELECTOR) &&
    !fieldHitTargets.some((hitTarget) => hitTarget.contains(element) || element.contains(hitTarget)) &&
    isVisible(element) &&
    !isBehindModal(element, modal);
  const findings: Finding[] = [];
  for (const element of queryAll('body *').filter(isRolelessButton).slice(0, MAX_ROLELESS_BUTTON_COUNT)) {
    findings.push({
      rule: 'no-role',
      element: describeElement(element),
      message: 'looks like a button and has no role, so it is omitted from contracts',
      fix: 'Use a <button> element, or add role="button".',
      query: await generateQuery(task, getNameableElement(element), 'action'),
    });
  }
  return findings;
}

export function findOpaqueElementIssues(): Finding[] {
  const suggestedFix = 'Expose its functionality through controls in the document, or in an open shadow root.';
  return describeOpaqueElements().map((description) => ({
    rule: 'blind-spot',
    element: 'The page',
    message: `has ${description}, whose content cannot be inspected`,
    fix: suggestedFix,
  }));
}
