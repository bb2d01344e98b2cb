// Entry point of the injected script, which runs in every frame before the app's scripts.

import { handleCall } from './dispatcher.ts';
import { getElementByRef } from './element-refs.ts';
import { installInputGuard } from './input/guard.ts';
import { trackScrollListeners } from './locate/scroll-listeners.ts';
import { installClock } from './pending-work/clock.ts';
import { trackMessages } from './pending-work/messages.ts';
import { trackOperations } from './pending-work/operations.ts';
import { prepareUnload, trackPersistentState, trackUnloadListeners } from './pending-work/persistent-state.ts';
import { trackRequests } from './pending-work/requests.ts';
import { trackResponseBodies } from './pending-work/response-bodies.ts';
import { trackSockets } from './pending-work/sockets.ts';
import { trackTimers } from './pending-work/timers.ts';
import { INJECTED_GLOBAL, type InjectedApi } from './protocol.ts';
import { startWatchers } from './watchers/index.ts';

if (!(INJECTED_GLOBAL in window)) {
  Object.defineProperty(window, INJECTED_GLOBAL, {
    value: { call: handleCall, getElement: getElementByRef, prepareUnload } satisfies InjectedApi,
  });
  installClock();
  trackTimers();
  trackRequests();
  trackResponseBodies();
  trackOperations();
  trackMessages();
  trackSockets();
  trackPersistentState();
  installInputGuard();
  startWatchers();
  trackUnloadListeners();
  trackScrollListeners();
}
