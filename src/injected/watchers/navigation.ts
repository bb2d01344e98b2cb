import { persistPendingEvents, recordEvent, restorePendingEvents, setUnloadingState } from '../event-buffer.ts';
import { setNativeTimeout } from '../natives.ts';
import { MAX_RENDERING_DELAY_MS } from '../pending-work/wait-rules.ts';
import { recordRouteChange } from './screen.ts';

interface NavigateEvent extends Event {
  destination: { sameDocument: boolean; url: string };
  downloadRequest: string | null;
}

/** Calls `flushMutations` before a cross-document navigation, so that the last batch contains all pending events. */
export function watchNavigation(flushMutations: () => void): void {
  restorePendingEvents();
  recordRouteChange();
  const navigation = Reflect.get(window, 'navigation') as EventTarget | undefined;
  navigation?.addEventListener('navigate', (event) => {
    const { destination, downloadRequest } = event as NavigateEvent;
    if (destination.sameDocument || downloadRequest !== null || !destination.url.startsWith('http')) return;
    flushMutations();
    setUnloadingState(true);
    setNativeTimeout(() => {
      flushMutations();
      recordEvent({ type: 'unload-flushed' });
    }, MAX_RENDERING_DELAY_MS);
  });
  navigation?.addEventListener('currententrychange', () => {
    setUnloadingState(false);
    recordRouteChange();
  });
  window.addEventListener('pagehide', persistPendingEvents, true);
  // Requests that the unload aborts must not be recorded as failed.
  window.addEventListener('pagehide', () => setUnloadingState(true), true);
}
