import { getCachedBox, getCachedStyle } from '../dom/visibility.ts';
import { enterScrollContext } from '../pending-work/async-context.ts';

/** A range along one axis, in viewport coordinates. */
export interface Interval {
  start: number;
  end: number;
}

/** One direction of a scroll container. The window's container is `document.scrollingElement`. */
export class ScrollAxis {
  constructor(
    readonly element: Element,
    readonly isVertical: boolean,
  ) {}

  get isWindow(): boolean {
    return this.element === document.scrollingElement;
  }

  get offset(): number {
    return this.isVertical ? this.element.scrollTop : this.element.scrollLeft;
  }

  get viewportSize(): number {
    return this.isVertical ? this.element.clientHeight : this.element.clientWidth;
  }

  get scrollSize(): number {
    return this.isVertical ? this.element.scrollHeight : this.element.scrollWidth;
  }

  /** True if the content exceeds the viewport, and the `overflow` of this axis matches `valuePattern`. */
  hasOverflow(valuePattern: RegExp): boolean {
    const { overflowX, overflowY } = getCachedStyle(this.element);
    return valuePattern.test(this.isVertical ? overflowY : overflowX) && this.scrollSize > this.viewportSize;
  }

  getInterval(element: Element): Interval {
    const { top, bottom, left, right } = getCachedBox(element);
    return this.isVertical ? { start: top, end: bottom } : { start: left, end: right };
  }

  getViewport(): Interval {
    const borderWidth = this.isVertical ? this.element.clientTop : this.element.clientLeft;
    const start = this.isWindow ? 0 : this.getInterval(this.element).start + borderWidth;
    return { start, end: start + this.viewportSize };
  }

  /** With `column-reverse` or right-to-left text, the offset is 0 at the bottom or right, and negative before it. */
  getDistanceFromStart(): number {
    const { flexDirection, direction } = getComputedStyle(this.element);
    const isReversed = this.offset <= 0 && (this.isVertical ? flexDirection === 'column-reverse' : direction === 'rtl');
    return this.offset + (isReversed ? this.scrollSize - this.viewportSize : 0);
  }

  getDistanceToEnd(): number {
    return this.scrollSize - this.viewportSize - this.getDistanceFromStart();
  }

  isAtEnd(): boolean {
    return this.getDistanceToEnd() <= 2;
  }

  /** Also dispatches `scroll`. The browser's event comes with the next frame, which would allow 60 positions per second. */
  scrollTo(offset: number): void {
    this.element.scrollTo({ [this.isVertical ? 'top' : 'left']: offset, behavior: 'instant' });
    enterScrollContext();
    (this.isWindow ? document : this.element).dispatchEvent(new Event('scroll', { bubbles: this.isWindow }));
  }
}
