// Over WebDriver BiDi, Firefox counts no double click across two commands, and sends no drag event after `dragstart`.
// The missing events are dispatched here, as untrusted events.
import { getElementAtPoint } from '../dom/tree.ts';
import { setNativeTimeout } from '../natives.ts';

export const isFirefox = 'mozInnerScreenX' in window;
const DRAG_POINTER_EVENTS = ['pointermove', 'mousemove', 'pointerup', 'mouseup', 'click'];

let dragListenerController: AbortController | undefined;

/** Runs `sendClicks`, and adds the `dblclick` event if the second click was reported as a first one. */
export async function sendDoubleClick<Result>(sendClicks: () => Promise<Result>): Promise<Result> {
  if (!isFirefox) return sendClicks();
  const clicks: { event: MouseEvent; target?: EventTarget }[] = [];
  const recordClick = (event: MouseEvent): unknown => clicks.push({ event, target: event.composedPath()[0] });
  window.addEventListener('mouseup', recordClick, true);
  const result = await sendClicks().finally(() => window.removeEventListener('mouseup', recordClick, true));
  const [, secondClick] = clicks;
  if (secondClick?.event.detail === 1)
    secondClick.target?.dispatchEvent(new MouseEvent('dblclick', { ...getEventOptions(secondClick.event), detail: 2 }));
  return result;
}

/** Replaces the native drag that the pressed button may start, until the button is released. */
export function emulateNativeDrag(): void {
  if (!isFirefox) return;
  stopDragEmulation();
  dragListenerController = new AbortController();
  const options = { capture: true, signal: dragListenerController.signal };
  window.addEventListener('pointerdown', stopDragEmulation, options);
  window.addEventListener(
    'dragstart',
    (event) => {
      if (!event.isTrusted) return;
      cancelEvent(event);
      const handlePointerEvent = startDrag(event);
      if (handlePointerEvent)
        for (const type of DRAG_POINTER_EVENTS)
          window.addEventListener(type, handlePointerEvent as EventListener, options);
    },
    options,
  );
}

/** Returns the listener that converts the pointer's events to drag events, or undefined if the app cancels the drag. */
function startDrag(startEvent: DragEvent): ((event: MouseEvent) => void) | undefined {
  const [source] = startEvent.composedPath();
  const dataTransfer = new DataTransfer();
  // A constructed DataTransfer ignores assignments to these properties.
  for (const [key, value] of Object.entries({ effectAllowed: 'uninitialized', dropEffect: 'none' }))
    Object.defineProperty(dataTransfer, key, { value, writable: true });
  /** Returns true if the app cancelled the event. */
  const dispatchDragEvent = (type: string, target: EventTarget | null | undefined, cause: MouseEvent): boolean =>
    target?.dispatchEvent(
      Object.defineProperty(new DragEvent(type, getEventOptions(cause)), 'dataTransfer', { value: dataTransfer }),
    ) === false;
  if (dispatchDragEvent('dragstart', source, startEvent)) return undefined;
  let currentTarget: Element | null = null;
  let isDropAccepted = false;
  return (event) => {
    cancelEvent(event);
    if (event.type === 'pointermove') {
      const target = getElementAtPoint(event.clientX, event.clientY);
      dispatchDragEvent('drag', source, event);
      if (target !== currentTarget) {
        dispatchDragEvent('dragenter', target, event);
        dispatchDragEvent('dragleave', currentTarget, event);
        currentTarget = target;
      }
      dataTransfer.dropEffect = 'move';
      isDropAccepted = dispatchDragEvent('dragover', target, event) && (dataTransfer.dropEffect as string) !== 'none';
    } else if (event.type === 'pointerup') {
      if (!isDropAccepted) dataTransfer.dropEffect = 'none';
      dispatchDragEvent(isDropAccepted ? 'drop' : 'dragleave', currentTarget, event);
      dispatchDragEvent('dragend', source, event);
      // The `mouseup` and `click` events of this release follow in the same task.
      setNativeTimeout(stopDragEmulation);
    }
  };
}

function stopDragEmulation(): void {
  dragListenerController?.abort();
}

function cancelEvent(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function getEventOptions(event: MouseEvent): MouseEventInit {
  const { clientX, clientY, screenX, screenY, shiftKey, ctrlKey, metaKey, altKey } = event;
  const modifierFlags = { shiftKey, ctrlKey, metaKey, altKey };
  return {
    clientX,
    clientY,
    screenX,
    screenY,
    ...modifierFlags,
    view: window,
    bubbles: true,
    cancelable: true,
    composed: true,
  };
}
