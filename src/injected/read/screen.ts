import type { Screen } from '../../model/page-contract.ts';
import { normalizeWhitespace } from '../../shared/text.ts';
import { getVisibleText } from '../dom/text.ts';
import { filterInnermostElements, findClosest, queryAll, sortInDocumentOrder } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { getAnnotation } from './annotations.ts';

export const DECLARED_SCREEN_SELECTOR = '[data-ai-screen],[data-ai-module],[data-ai-role=screen][data-ai-id]';
export const MAIN_HEADING_SELECTORS = ['h1,[role=heading][aria-level="1"]', 'h2,[role=heading]', 'h3', 'h4,h5,h6'];

const MAIN_SELECTOR = 'main,[role=main]';
const SECONDARY_CONTENT_SELECTOR = 'dialog,[role=dialog],[role=alertdialog],nav,aside,[role=navigation]';

export function readScreen(): Screen {
  const screenElement = findScreenElement();
  const getScreenAnnotation = (name: string): string | undefined => screenElement && getAnnotation(screenElement, name);
  return {
    declaredId: screenElement && getScreenId(screenElement),
    declaredRoute: getScreenAnnotation('route'),
    label: getScreenAnnotation('label'),
    heading: getMainHeading(),
    title: normalizeWhitespace(document.title),
    url: location.href,
    entity: getScreenAnnotation('entity'),
    entityId: getScreenAnnotation('entity-id'),
  };
}

export function getDeclaredScreenId(): string | undefined {
  const screenElement = findScreenElement();
  return screenElement && getScreenId(screenElement);
}

function getScreenId(element: Element): string | undefined {
  return getAnnotation(element, 'screen') ?? getAnnotation(element, 'module') ?? getAnnotation(element, 'id');
}

/** Skips menu items, which may have the id of their destination screen. Of nested screens, the innermost is used. */
function findScreenElement(): Element | undefined {
  const screens = queryAll(DECLARED_SCREEN_SELECTOR).filter(
    (element) => !element.matches('a,button,[data-ai-action]') && isVisible(element),
  );
  const [innermostScreen] = filterInnermostElements(
    screens.filter((element) => !findClosest(element, SECONDARY_CONTENT_SELECTOR)),
  );
  const selectedScreen = innermostScreen ?? screens[0];
  return selectedScreen && screens.find((element) => getScreenId(element) === getScreenId(selectedScreen));
}

/** Returns the text of the highest-level heading in the main landmark, or else in the document. */
function getMainHeading(): string {
  const mainLandmark = queryAll(MAIN_SELECTOR).find(isVisible);
  for (const root of mainLandmark ? [mainLandmark, undefined] : [undefined]) {
    for (const levelSelector of MAIN_HEADING_SELECTORS) {
      const heading = sortInDocumentOrder(queryAll(levelSelector, root)).find(
        (element) => !findClosest(element, SECONDARY_CONTENT_SELECTOR) && isVisible(element),
      );
      if (heading) return getVisibleText(heading, 'button');
    }
  }
  return '';
}
