// Records where the app observes scrolling. Only there can scrolling load or recycle rows.
import { interceptConstructor, interceptMethod } from '../intercept.ts';
import { enterScrollContext } from '../pending-work/async-context.ts';

const SCROLL_EVENTS = ['scroll', 'scrollend'];
const CONTENT_SIZE_PATTERN = /scrollHeight|(body|documentElement)\.offsetHeight/;

const listenerTargets = new WeakSet<EventTarget>();
const endDetectingTargets = new WeakSet<EventTarget>();
const intersectionTargets = new WeakSet<Element>();
let hasGlobalCaptureListener = false;

export function trackScrollListeners(): void {
  interceptMethod(EventTarget.prototype, 'addEventListener', (callOriginal, args, receiver) => {
    callOriginal(...args);
    const [type, listener, options] = args;
    if (!SCROLL_EVENTS.includes(type)) return;
    const target = receiver ?? window;
    const isCapture = typeof options === 'object' ? options?.capture : options;
    if (isCapture && (target === window || target === document)) hasGlobalCaptureListener = true;
    else listenerTargets.add(target);
    if (readsContentSize(listener)) endDetectingTargets.add(target);
  });
  interceptMethod(IntersectionObserver.prototype, 'observe', (callOriginal, [target]) => {
    callOriginal(target);
    intersectionTargets.add(target);
  });
  interceptConstructor(
    'IntersectionObserver',
    () => {},
    (args) => args.map((argument) => (typeof argument === 'function' ? bindScrollContext(argument) : argument)),
  );
}

function bindScrollContext(callback: CallableFunction): CallableFunction {
  return function (this: unknown, ...args: unknown[]): unknown {
    enterScrollContext();
    return Reflect.apply(callback, this, args);
  };
}

function getScrollEventTargets(scroller: Element): (EventTarget & GlobalEventHandlers)[] {
  return scroller === document.scrollingElement ? [window, document] : [scroller as HTMLElement];
}

function readsContentSize(listener: unknown): boolean {
  return typeof listener === 'function' && CONTENT_SIZE_PATTERN.test(Function.prototype.toString.call(listener));
}

export function hasOwnScrollListener(scroller: Element): boolean {
  return getScrollEventTargets(scroller).some((target) => listenerTargets.has(target) || target.onscroll);
}

/** True if a listener reads the size of the content, as it must to detect the end. A wrapped listener is not detected. */
export function hasEndDetectingListener(scroller: Element): boolean {
  return getScrollEventTargets(scroller).some(
    (target) => endDetectingTargets.has(target) || readsContentSize(target.onscroll),
  );
}

/** Includes listeners that capture all scrolling, which popups add in order to follow their anchor. */
export function hasScrollListener(scroller: Element): boolean {
  return hasGlobalCaptureListener || hasOwnScrollListener(scroller);
}

/** An observed image is loaded lazily, and loads no rows. */
export function isIntersectionTarget(element: Element): boolean {
  return intersectionTargets.has(element) && element.localName !== 'img';
}
