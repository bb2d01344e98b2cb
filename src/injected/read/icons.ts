import { splitWords } from '../../shared/text.ts';

const ICON_CLASS_PATTERN = /^(?:fa|bi|mdi|ti|ri|pi|ph|lucide|(?:glyph|ant|oct|cod)?icon)-(?!icon$)([a-z][a-z-]*)$/;
/** Class name suffixes that set the size or style of an icon. */
const ICON_MODIFIER_PATTERN =
  /^(solid|regular|light|thin|bold|fill|brands|duotone|fw|xs|sm|lg|xl|spin|only|button|btn|(flip|pull)-.*)$/;

/** Returns the icon library's name for the icon in `control`, such as "trash icon". Used for unnamed controls. */
export function getIconName(control: Element): string | undefined {
  for (const element of [...control.querySelectorAll('*'), control]) {
    const spriteName = element.matches('use')
      ? /#(?:icon-)?([a-z-]+)$/.exec((element as SVGUseElement).href.baseVal)?.[1]
      : undefined;
    const classSuffixes = [...element.classList].flatMap((className) => ICON_CLASS_PATTERN.exec(className)?.[1] ?? []);
    const name =
      element.getAttribute('data-icon') ??
      spriteName ??
      classSuffixes.find((suffix) => !ICON_MODIFIER_PATTERN.test(suffix));
    if (name) return `${name} icon`;
  }
  return undefined;
}

/** The words by which icon libraries, accessible names and users refer to one glyph. */
const ICON_SYNONYMS = [
  ['menu', 'bars', 'hamburger'],
  ['more', 'ellipsis', 'dots', 'kebab', 'overflow'],
  ['delete', 'trash', 'bin', 'remove'],
  ['edit', 'pencil', 'pen'],
  ['close', 'x', 'times', 'xmark', 'cross', 'dismiss'],
  ['add', 'plus'],
  ['settings', 'gear', 'cog'],
  ['search', 'magnify', 'magnifier', 'magnifying'],
  ['refresh', 'reload', 'sync'],
  ['copy', 'duplicate', 'clone'],
  ['filter', 'funnel'],
  ['user', 'person', 'account', 'avatar', 'profile'],
  ['notifications', 'bell'],
];

function listIconConcepts(text: string): string[] {
  return splitWords(text.replace(/(?<=[a-z])(?=[A-Z])/g, ' '))
    .filter((word) => word !== 'icon')
    .map((word) => ICON_SYNONYMS.find((synonyms) => synonyms.includes(word))?.[0] ?? word);
}

/** True if `description`, such as "menu icon", fits the name of a glyph, such as "bars icon". */
export function matchesGlyphName(glyphName: string, description: string): boolean {
  const concepts = listIconConcepts(glyphName);
  return listIconConcepts(description).every((concept) => concepts.includes(concept));
}

/** True if the glyph that `actionName` suggests fits `description`. "Delete user" suggests a bin, and no user. */
export function suggestsGlyph(actionName: string, description: string): boolean {
  const concepts = listIconConcepts(actionName);
  const mainConcept = concepts.find((concept) => ICON_SYNONYMS.some(([name]) => name === concept)) ?? concepts[0];
  return listIconConcepts(description).join() === mainConcept;
}
