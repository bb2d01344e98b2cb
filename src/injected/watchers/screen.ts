import { recordEvent } from '../event-buffer.ts';
import { DECLARED_SCREEN_SELECTOR, MAIN_HEADING_SELECTORS, readScreen } from '../read/screen.ts';
import type { Watcher } from './watcher.ts';

let lastUrl = '';
let lastScreenKey = '';

export function recordRouteChange(): void {
  if (window !== top || location.href === lastUrl) return;
  lastUrl = location.href;
  recordEvent({ type: 'route', url: lastUrl });
}

export const screenWatcher: Watcher = {
  selector: `${DECLARED_SCREEN_SELECTOR},${MAIN_HEADING_SELECTORS[0]}`,
  processElements() {
    if (window !== top || document.readyState === 'loading') return;
    recordRouteChange();
    const currentScreen = readScreen();
    const key =
      currentScreen.declaredId ??
      `${location.pathname}${location.hash} ${currentScreen.heading} ${currentScreen.title}`;
    if (key !== lastScreenKey) recordEvent({ type: 'screen', screen: currentScreen });
    lastScreenKey = key;
  },
};
