// Locator strategies for a target that describes a glyph, such as `trash icon`.
import { getVisibleText } from '../dom/text.ts';
import { findClosest, queryAll } from '../dom/tree.ts';
import { ACTION_SELECTOR, getActionName, hasClickAffordance } from '../read/actions.ts';
import { getTestIds } from '../read/annotations.ts';
import { getIconName, matchesGlyphName, suggestsGlyph } from '../read/icons.ts';

const GLYPH_SELECTOR = 'i,svg,span[class*=icon i]';

/** Searches the controls without a caption: first by the name of their glyph, then by their accessible name. */
export function getIconStrategies(description: string, root?: Element): (() => Element[])[] {
  const findIconControls = (isMatch: (control: Element) => boolean): Element[] =>
    [
      ...queryAll(ACTION_SELECTOR, root),
      ...queryAll(GLYPH_SELECTOR, root).filter(
        (glyph) => !findClosest(glyph, ACTION_SELECTOR) && hasClickAffordance(glyph),
      ),
    ].filter(
      (control) =>
        isMatch(control) &&
        // An icon font may draw a ligature such as `more_vert`.
        !/\p{L}/u.test(getVisibleText(control, GLYPH_SELECTOR)),
    );
  // MUI names a glyph in its test id.
  const hasMatchingGlyph = (control: Element): boolean =>
    [getIconName(control), ...queryAll(GLYPH_SELECTOR, control).flatMap(getTestIds)].some(
      (name) => name && matchesGlyphName(name, description),
    );
  return [
    () => findIconControls(hasMatchingGlyph),
    () => findIconControls((control) => suggestsGlyph(getActionName(control), description)),
  ];
}
