// Detects the hover that revealed a click's target.
import { containsElement, findClosest, getAncestors, queryAll } from '../../dom/tree.ts';
import { isVisible } from '../../dom/visibility.ts';
import { getPendingWork } from '../../pending-work/registry.ts';
import { ACTION_SELECTOR } from '../../read/actions.ts';
import { findOpenModal, isBehindModal } from '../../read/dialogs.ts';
import { findFloatingLayer, getNameableElement } from '../click-target.ts';
import { addUserInputListener, createRecordedTarget, recordUserInput } from './user-input.ts';

const MAX_HOVER_HISTORY_LENGTH = 12;

/** The elements hovered since the last click, each with the actions that were visible when the pointer entered it. */
let hoverHistory: { element: Element; visibleActions: WeakSet<Element>; wasIdle: boolean }[] = [];

export function trackHovers(): void {
  addUserInputListener('pointerover', (_event, hitElement) => {
    const element = findClosest(hitElement, `${ACTION_SELECTOR},[aria-haspopup]`) ?? hitElement;
    if (hoverHistory.at(-1)?.element === element) return;
    const visibleActions = new WeakSet(
      queryAll(ACTION_SELECTOR).filter((candidate) => candidate.checkVisibility({ visibilityProperty: true })),
    );
    hoverHistory = [
      ...hoverHistory.slice(-MAX_HOVER_HISTORY_LENGTH),
      { element, visibleActions, wasIdle: getPendingWork().length === 0 },
    ];
  });
}

function* walkStyleRules(rules: Iterable<CSSRule>, parentSelector = ':root'): Generator<[string, CSSStyleDeclaration]> {
  for (const rule of rules) {
    const selector =
      rule instanceof CSSStyleRule ? rule.selectorText.replaceAll('&', `:is(${parentSelector})`) : parentSelector;
    if ('style' in rule) yield [selector, rule.style as CSSStyleDeclaration];
    if ('cssRules' in rule) yield* walkStyleRules(rule.cssRules as CSSRuleList, selector);
  }
}

function getReadableRules(sheet: CSSStyleSheet): CSSRule[] {
  try {
    return [...sheet.cssRules];
  } catch {
    // `cssRules` throws for a cross-origin style sheet.
    return [];
  }
}

/** Returns the elements whose `:hover` state reveals `target`, outermost first. */
function findCssHoverTriggers(target: Element): Element[] {
  const { styleSheets, adoptedStyleSheets } = target.getRootNode() as Document;
  const ancestors = getAncestors(target);
  const rules = [...walkStyleRules([...styleSheets, ...adoptedStyleSheets].flatMap(getReadableRules))];
  const selectors = rules
    .filter(
      ([selector, { display, visibility, maxHeight }]) =>
        selector.includes(':hover') && (display || visibility || maxHeight),
    )
    .map(([selector]) => selector);
  const revealedElements = ancestors.filter((candidate) => selectors.some((selector) => candidate.matches(selector)));
  const findTrigger = (revealedElement: Element): Element | undefined =>
    getAncestors(revealedElement)
      .slice(1)
      .find(
        (candidate) =>
          getNameableElement(candidate) !== candidate &&
          !containsElement(revealedElement, getNameableElement(candidate)),
      ) ??
    revealedElement.parentElement ??
    undefined;
  return revealedElements.flatMap((revealedElement) => findTrigger(revealedElement) ?? []).reverse();
}

/** Returns the last element hovered before a script revealed `target`. */
function findScriptHoverTriggers(target: Element): Element[] {
  const lastHover = target.matches(ACTION_SELECTOR)
    ? hoverHistory.findLast(({ visibleActions }) => !visibleActions.has(target))
    : undefined;
  if (!lastHover?.wasIdle || !isVisible(lastHover.element) || isBehindModal(lastHover.element, findOpenModal()))
    return [];
  const { element } = lastHover;
  const layer = findFloatingLayer(target);
  const isOpener =
    element.matches(`${ACTION_SELECTOR},[aria-haspopup]`) && layer !== undefined && !containsElement(layer, element);
  const row = findClosest(target, 'tr,li,[role=row],article');
  return isOpener || (row && containsElement(row, element)) ? [element] : [];
}

export function recordHovers(target: Element): void {
  const cssTriggers = findCssHoverTriggers(target);
  for (const trigger of cssTriggers.length > 0 ? cssTriggers : findScriptHoverTriggers(target)) {
    recordUserInput({ type: 'hover', target: createRecordedTarget(getNameableElement(trigger), 'element') });
  }
}

export function clearHoverHistory(): void {
  hoverHistory = [];
}
