import { describeElement } from '../dom/describe.ts';
import { queryAll } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';

export const closedShadowHosts = new WeakSet<Element>();

/** Describes the visible canvases and closed shadow hosts, whose content scripts cannot inspect. */
export function describeOpaqueElements(): string[] {
  return queryAll('*')
    .filter((element) => (closedShadowHosts.has(element) || element.localName === 'canvas') && isVisible(element))
    .map(
      (element) =>
        `a ${closedShadowHosts.has(element) ? 'closed shadow root' : 'canvas'} (${describeElement(element)})`,
    );
}
