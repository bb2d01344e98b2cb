// Messages between the injected script and the driver. The driver starts a task, which runs in the page until it
// returns or sends a `DriverRequest`. The driver executes that request and resumes the task with the response.

import type { NodeIdentifiers, Screen } from '../model/page-contract.ts';
import type { PageEvent } from '../model/page-events.ts';
import type { Failure } from '../shared/failure.ts';
import type { RequestIdentity } from '../shared/request-classification.ts';

export const INJECTED_GLOBAL = '__cortexInjected';
export const EVENT_BINDING = '__cortexSendEvents';
/** The scenario's clock minus the real time, in milliseconds. Undefined until a step changes the clock. */
export const CLOCK_OFFSET_GLOBAL = '__cortexClockOffsetMs';
/** Set on an element while it is masked in a screenshot. */
export const MASK_ATTRIBUTE = 'data-cortex-masked';

export interface EntityRecord {
  entity: string;
  id?: string;
  text: string;
  edgeOffsets?: number[];
}

/**
 * The page's acknowledgement of an input. `blocked`: a click missed its target, and the app did not receive it.
 * `misdirected`: it missed, and listeners of the app may have received it.
 */
export type InputStatus = 'received' | 'blocked' | 'misdirected';

/** How a request ended. Times are milliseconds since the epoch. */
export interface RequestResult extends RequestIdentity {
  startedAtMs: number;
  endedAtMs: number;
  /** Undefined if there was no response. */
  status?: number;
  isAborted?: boolean;
  /** True if the page could not read the response. */
  isOpaque?: boolean;
  /** The final URL, if the request was redirected. */
  redirectUrl?: string;
  /** The protocol whose error envelope the response contains. */
  errorProtocol?: string;
  /** True if the envelope's error is the equivalent of a 5xx status. */
  isServerError?: boolean;
  errorMessages?: string[];
  /** True if the handler of a response from the same endpoint sent the request, as in a loop over records. */
  followsSameEndpoint?: boolean;
  /** The bodies, if they are small and the page has them anyway. The browser loses some, and all after a navigation. */
  sentBody?: string;
  receivedBody?: string;
}

/**
 * The work that a wait includes. `action`: what precedes an input. `idle`: what precedes an absence check. `unload`:
 * what precedes leaving the page or ending the scenario. Each level includes the one before it.
 */
export type WaitLevel = 'action' | 'idle' | 'unload';

export interface WaitSettings {
  /** The step timeout, which bounds each request and each loop. */
  timeoutMs: number;
  canFastForward: boolean;
  /** The source and flags of each `ignore.requests` pattern. */
  ignoredRequests: [source: string, flags: string][];
  longPollKeys: string[];
}

/** Asks the driver to wait for the work that only the browser can observe, and to extend the step's deadline. */
export interface SyncRequest {
  type: 'sync';
  level: WaitLevel;
  /** The time that the page has waited since its previous request, and since the wait began. */
  waitedMs: number;
  totalWaitedMs: number;
  /** The requests that have outlasted the step timeout. */
  overdueRequests: { request: RequestIdentity; isActionMutation: boolean }[];
}

export interface SyncResponse {
  settings: WaitSettings;
  /** The time that the driver has waited, by which it has already extended the deadline. */
  waitedMs: number;
}

/** Buffered events that control the driver, as opposed to events of the app. */
export type ControlMessage =
  | { type: 'action-start'; actionId: number }
  | { type: 'unloading' }
  /** Follows `unloading` once the handlers that started the navigation have rendered their result. */
  | { type: 'unload-flushed' }
  | { type: 'persistent-state' }
  | { type: 'clipboard-write' }
  | { type: 'unload-listener' }
  | { type: 'input'; status: InputStatus }
  | { type: 'filled'; fieldIndex: number; field: NodeIdentifiers; url: string; screenId?: string }
  | { type: 'secret'; value: string }
  | { type: 'user-input'; input: unknown }
  | { type: 'entities'; added: EntityRecord[]; removed: EntityRecord[] }
  | { type: 'request-start'; requestId: number; request: RequestIdentity; isKeepalive?: boolean; isOpaque?: boolean }
  | { type: 'request-end'; requestId: number; result: RequestResult }
  | { type: 'handler-script'; url: string }
  | { type: 'shared-worker'; url: string }
  | { type: 'content-replaced' }
  | { type: 'dropped'; count: number };

export interface EventOrigin {
  /** The action whose handlers caused the event. Undefined during page startup, and when the cause is unknown. */
  actionId?: number;
  /** True if the document's startup caused the event. */
  isPageLoad?: boolean;
  /** True if a poll or a stream caused the event. */
  isBackground?: boolean;
  /** `seq` of the last event recorded before the request started. */
  precedingSeq?: number;
}

export type BufferedEvent = (PageEvent | ControlMessage) & {
  seq: number;
  timestampMs: number;
  origin?: EventOrigin;
  /** The work that was running. Recorded once an overlay's steps have run, to tell their events from the scenario's. */
  cause?: EventOrigin;
};

/** All unacknowledged events of one document, so that a lost or reordered batch loses no event. */
export interface EventBatch {
  documentId: string;
  /** The page's clock when the batch was sent, with the time origin of `BufferedEvent.timestampMs`. */
  sentAtMs: number;
  entries: BufferedEvent[];
  /** The time that was fast-forwarded in the tab. Set only in a batch that is stored for the next document. */
  dateOffsetMs?: number;
  /** The final batch of the previous document, restored from sessionStorage. */
  restoredBatch?: EventBatch;
}

export interface Point {
  x: number;
  y: number;
}

export type Gesture = 'click' | 'double' | 'right' | 'hover' | 'drag-start' | 'drop';

/** The action that an input would trigger. Used for policy checks and to match outcome events. */
export interface ActionTarget {
  action: NodeIdentifiers;
  /** The names of `action`, then those of its ancestor actions. */
  names: string[];
  formNames: string[];
  confirm: boolean;
  screen: Screen;
  href?: string;
}

export type InputRequest = InputCommand & {
  /** The index of the `fillForm` entry that the input belongs to. */
  fieldIndex?: number;
  /** True if the document runs no listeners, as in a sandbox without `allow-scripts`. */
  isScriptingDisabled?: boolean;
};

type InputCommand =
  | { type: 'pointer'; gesture: Gesture; point: Point; ref?: number; actionTarget?: ActionTarget }
  /** A click that the step's execution mode performs. `ref` is undefined if the action has no visible element. */
  | { type: 'direct-click'; ref?: number; actionTarget: ActionTarget; hasDuplicateMatches?: boolean }
  | { type: 'press'; key: string; actionTarget?: ActionTarget }
  | { type: 'type' | 'insert'; text: string }
  | { type: 'upload'; ref: number; paths: string[] }
  /** The response is the `FileChooserMode` of a chooser that has opened, which `select-files` then answers. */
  | { type: 'wait-for-file-chooser' }
  | { type: 'select-files'; paths: string[] };

export type FileChooserMode = 'single' | 'multiple';

/** The reason why a target is unreachable after its frame was removed. */
export const DETACHED_FRAME_REASON = 'is in a frame that was detached';

export const BUSY_PAGE_HINT =
  'If that takes longer, raise `timeout`. To exclude a request from all waits, add it to `ignore.requests`.';

/** The driver's response to a click that the user performed manually. */
export const PERFORMED_BY_USER = 'performed-by-user';

/** The query of an overlay's `when` check. Null if only the driver can evaluate that check. */
export type OverlayQuery = { task: 'expectScreen' | 'expectTarget' | 'expectContent'; args: unknown } | null;

export interface OverlayConditions {
  queries: OverlayQuery[];
  /** True if overlays are looked for only once the task is stalled. */
  isDeferred: boolean;
}

export type DriverRequest =
  | InputRequest
  | SyncRequest
  /** `isProbe` gives the child frame a single attempt. */
  | { type: 'frame'; ref: number; task: string; args: unknown; isProbe?: boolean }
  /** Asks the driver to run the steps of each overlay that is present. The response is true if there was one. */
  | { type: 'overlay' };

/**
 * `prefetchedResults`: results of the prefetch queries that passed on the first attempt. `isDocumentDestroyed`: the task's document was destroyed.
 */
export type TaskOutcome<Value = unknown> =
  { result: Value; prefetchedResults?: unknown[] } | { failure: Failure } | { isDocumentDestroyed: true };

export interface TaskStart {
  taskName: string;
  args: unknown;
  actionId?: number;
  waitSettings: WaitSettings;
  testIdAttribute?: string;
  skipsInferredRowEvents?: boolean;
  /** Set if the action must start on an idle page. `isSyncRequired` means that the driver may have a failure to report. */
  idleWait?: { isSyncRequired: boolean };
  overlayConditions?: OverlayConditions;
  /** Queries to prefetch, in order, after the task completes. */
  prefetchQueries?: { task: string; args: unknown }[];
}

export type InjectedRequest = {
  taskId: number;
  /** True once the step has timed out, so that the task fails instead of retrying. */
  isExpired: boolean;
  /** True if the driver has seen work that the page cannot observe since the last `sync` request. */
  hasBrowserWork: boolean;
  acknowledged?: { documentId: string; seq: number };
} & (TaskStart | { driverResponse: unknown } | { expire: true } | { abort: true });

export type InjectedReply = { batch: EventBatch } & (
  | TaskOutcome
  | { driverRequest: DriverRequest }
  | { errorStack: string }
);

export interface InjectedApi {
  /**
   * Takes an `InjectedRequest` and returns an `InjectedReply` as JSON strings, which transfer much faster than objects.
   */
  call(request: string): Promise<string>;
  getElement(ref: number): Element | undefined;
  /** After this call, any use of persistent state is also recorded in sessionStorage, which outlives the document. */
  prepareUnload(): void;
}
