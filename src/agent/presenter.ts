import { setTimeout as sleep } from 'node:timers/promises';
import type { Presenter } from '../driver/run-services.ts';

/**
 * Runs in the page. Highlights `content` if it is an element, or displays it as a caption. The overlay has a closed
 * shadow root and `pointer-events: none`, so it affects neither the contract nor clicks.
 */
function renderOverlay(content: Element | string): void {
  const overlayKey = Symbol.for('cortex-presenter');
  let overlay: { host: HTMLElement; outline: HTMLElement; cursor: HTMLElement; caption: HTMLElement } = Reflect.get(
    window,
    overlayKey,
  );
  if (!overlay?.host.isConnected) {
    const host = document.documentElement.appendChild(document.createElement('cortex-presenter'));
    const shadowRoot = host.attachShadow({ mode: 'closed' });
    const appendElement = (style: string): HTMLElement => {
      const element = shadowRoot.appendChild(document.createElement('div'));
      element.style.cssText = `position:fixed;z-index:2147483647;pointer-events:none;opacity:0;transition:all .25s;${style}`;
      return element;
    };
    overlay = {
      host,
      outline: appendElement('outline:3px solid #7c3aed;outline-offset:3px;border-radius:4px'),
      cursor: appendElement(
        'left:50%;top:50%;width:16px;height:22px;background:#7c3aed;clip-path:polygon(0 0,100% 70%,45% 70%,0 100%)',
      ),
      caption: appendElement(
        'left:50%;bottom:24px;translate:-50%;padding:8px 16px;border-radius:8px;background:#111;color:#fff;font:15px system-ui',
      ),
    };
    Reflect.set(window, overlayKey, overlay);
  }
  if (typeof content === 'string') {
    overlay.caption.textContent = content;
    overlay.caption.style.opacity = content ? '1' : '0';
    return;
  }
  const { x, y, width, height } = content.getBoundingClientRect();
  Object.assign(overlay.outline.style, {
    opacity: 1,
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  Object.assign(overlay.cursor.style, { opacity: 1, left: `${x + width / 2}px`, top: `${y + height / 2}px` });
  overlay.outline.animate({ opacity: [1, 1, 0] }, { duration: 900, fill: 'forwards' });
}

/**
 * Creates an overlay with a cursor, a highlight on the next target and the model's narration. Errors from a closed or
 * navigating page are ignored.
 */
export function createPresenter({ pauseMs = 350 } = {}): Presenter {
  return {
    narrate: (page, text) => page.evaluate(renderOverlay, text).catch(() => {}),
    async highlight(element) {
      await element.evaluate(renderOverlay).catch(() => {});
      await sleep(pauseMs);
    },
  };
}
