import { deferTruncation } from '../../shared/deferred-truncation.ts';
import type { BoundingBox } from '../../shared/failure.ts';
import { normalizeWhitespace, quoteText } from '../../shared/text.ts';
import { getVisibleText } from './text.ts';

/** Formats `element` for a message, such as `div#backdrop` or `button.primary "Save"`. */
export function describeElement(element: Element): string {
  const [className] = element.classList;
  const selectorSuffix = element.id ? `#${element.id}` : className ? `.${className}` : '';
  const text = normalizeWhitespace(element.getAttribute('aria-label') ?? getVisibleText(element));
  return `${element.localName}${selectorSuffix}${text && ` ${quoteText(deferTruncation(text, 60))}`}`;
}

/**
 * Returns the bounding box of `element`, or undefined in a child frame, whose coordinates do not match the screenshot.
 */
export function getReportBox(element: Element): BoundingBox | undefined {
  const { x, y, width, height } = element.getBoundingClientRect();
  return window === top && width > 0 ? { x, y, width, height } : undefined;
}
