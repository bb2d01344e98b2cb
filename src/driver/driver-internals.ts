import type { ActionRecord } from './action-record.ts';
import { BrowserWork } from './browser-work.ts';
import { EventLog } from './event-log.ts';
import { ExceptionMonitor } from './exception-monitor.ts';
import { FailureMonitor } from './failure-monitor.ts';
import { InjectedClient } from './injected-client.ts';
import type { InputDispatcher } from './input-dispatcher.ts';
import { NavigationTracker } from './navigation-tracker.ts';
import { PageHealth } from './page-health.ts';
import { RequestTracker } from './request-tracker.ts';
import type { RunContext } from './run-context.ts';

/**
 * The key of a PageDriver's components. Only modules in src/driver can import it.
 * @package
 */
export const INTERNALS = Symbol('internals');

export interface DriverInternals {
  /** The actions whose `outcome: error` rests on evidence that a successful retry would withdraw. */
  readonly actionsWithFailedRequests: ActionRecord[];
  readonly browserWork: BrowserWork;
  readonly eventLog: EventLog;
  readonly exceptionMonitor: ExceptionMonitor;
  readonly failureMonitor: FailureMonitor;
  readonly injectedClient: InjectedClient;
  readonly navigationTracker: NavigationTracker;
  readonly pageHealth: PageHealth;
  readonly requestTracker: RequestTracker;
  /** The dispatcher of the latest action step, which receives the page's acknowledgements. */
  inputDispatcher?: InputDispatcher;
}

export function createDriverInternals(runContext: RunContext): DriverInternals {
  const failureMonitor = new FailureMonitor(runContext.settings, runContext.failureSink);
  const eventLog = new EventLog(failureMonitor, runContext.timelineSink, runContext.secrets);
  const navigationTracker = new NavigationTracker();
  const browserWork = new BrowserWork(runContext, failureMonitor);
  const requestTracker = new RequestTracker(eventLog, failureMonitor, browserWork);
  eventLog.onDocumentUnload = (documentId) => requestTracker.handleDocumentUnload(documentId);
  return {
    actionsWithFailedRequests: [],
    browserWork,
    eventLog,
    exceptionMonitor: new ExceptionMonitor(failureMonitor),
    failureMonitor,
    injectedClient: new InjectedClient(eventLog, navigationTracker, browserWork, runContext),
    navigationTracker,
    pageHealth: new PageHealth(failureMonitor),
    requestTracker,
  };
}
