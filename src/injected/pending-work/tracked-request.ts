import { deferTruncation } from '../../shared/deferred-truncation.ts';
import { ENVELOPE_CONTENT_TYPE_PATTERN, findEnvelopeError, listErrorMessages } from '../../shared/error-envelopes.ts';
import {
  formatRequestLine,
  getEndpointKey,
  getPollKey,
  hasMutatingMethod,
  identifyRequest,
  isMutatingRequest,
  type RequestIdentity,
} from '../../shared/request-classification.ts';
import { getLatestSequenceNumber, isDocumentUnloading, persistPendingEvents, recordEvent } from '../event-buffer.ts';
import { getEpochTimeMs, getTimestampMs } from '../natives.ts';
import type { EventOrigin, RequestResult } from '../protocol.ts';
import { type AsyncContext, BACKGROUND_CONTEXT, getCurrentContext, getOrigin } from './async-context.ts';
import { recordHandlerScripts } from './handler-scripts.ts';
import { createWorkContext, type PendingWork, registerPendingWork } from './registry.ts';

const UNLOAD_EVENT_TYPES = ['beforeunload', 'pagehide', 'unload', 'visibilitychange'];
const HASHED_BYTE_COUNT = 4096;
const MAX_MESSAGE_COUNT = 20;
const MAX_MESSAGE_LENGTH = 300;
const MAX_REPORTED_BODY_LENGTH = 64_000;

interface RequestOptions {
  body?: unknown;
  serverActionId?: string;
  isKeepalive?: boolean;
  /** True if the page cannot see the status, so that the driver must take it from the browser. */
  isOpaque?: boolean;
}

interface ResponseDetails {
  status: number;
  contentType: string;
  /** The final URL, if the request was redirected. */
  redirectUrl?: string;
  readBody(): string | Promise<string>;
}

/** Captured before `trackOperations` replaces it, because this read is not the app's work. */
const nativeBlobText = Blob.prototype.text;
const readBlobText = (blob: Blob): Promise<string> => nativeBlobText.call(blob).catch(() => '');
const blobIds = new WeakMap<Blob, number>();
let lastRequestId = 0;
let hasWorkers = false;

/** From now on every request is announced, so that the driver can tell the page's reads from those of its workers. */
export function recordWorkerStart(): void {
  hasWorkers = true;
}

/** One request of the page: registers it as pending work, and reports its start and result to the driver. */
export class TrackedRequest {
  readonly work: PendingWork & { request: RequestIdentity };
  readonly completeWork: () => void;
  private readonly requestId = ++lastRequestId;
  private readonly precedingSeq = getLatestSequenceNumber();
  private readonly startedAtMs = getEpochTimeMs();
  private readonly followsSameEndpoint: boolean;
  private isReported: boolean;
  private sentBody?: string;

  constructor(
    method: string,
    url: string,
    private readonly options: RequestOptions,
  ) {
    recordHandlerScripts();
    const request = identifyRequest(method, url, serializeBody(options.body), options.serverActionId);
    // An unload handler cannot expect a response, unless its request outlives the document.
    const isBestEffort = !options.isKeepalive && UNLOAD_EVENT_TYPES.includes(window.event?.type ?? '');
    const parentContext = isBestEffort ? BACKGROUND_CONTEXT : getCurrentContext();
    const lastEndpointKey = getEndpointKey(request);
    // Mutations with different arguments are a batch, not a loop, however long they take.
    const signature = isMutatingRequest(request) ? `${url} ${request.argumentsHash}` : getPollKey(request, false);
    const context: AsyncContext = {
      ...createWorkContext(parentContext, signature),
      frameCount: 0,
      renderingMs: 0,
      lastEndpointKey,
    };
    this.followsSameEndpoint = parentContext.lastEndpointKey === lastEndpointKey;
    this.work = { kind: 'request', context, request, label: formatRequestLine(request), startMs: getTimestampMs() };
    this.completeWork = registerPendingWork(this.work);
    this.retainSentBody(options.body);
    const isAnnounced = hasMutatingMethod(request) || hasWorkers;
    this.isReported = isAnnounced && options.isOpaque === true;
    const { isKeepalive, isOpaque } = options;
    if (isAnnounced)
      recordEvent(
        { type: 'request-start', requestId: this.requestId, request, isKeepalive, isOpaque },
        this.getOrigin(),
      );
    if (isKeepalive && isDocumentUnloading()) persistPendingEvents();
  }

  /** Classifies the request again, with a `body` that could only be read asynchronously. */
  setBody(body: string): void {
    const { request } = this.work;
    this.retainSentBody(body);
    Object.assign(request, identifyRequest(request.method, request.url, body, this.options.serverActionId));
  }

  /** The body is read only if it can contain an error, because a copy of every response would double their memory. */
  async recordResponse({ status, contentType, redirectUrl, readBody }: ResponseDetails): Promise<void> {
    const result: Partial<RequestResult> = { status, redirectUrl, endedAtMs: getEpochTimeMs() };
    const { request } = this.work;
    const canContainError =
      status >= 400
        ? /json|text\/plain/.test(contentType)
        : ENVELOPE_CONTENT_TYPE_PATTERN.test(contentType) && hasMutatingMethod(request);
    if (canContainError && !this.isReported) {
      const body = await Promise.try(readBody).catch(() => '');
      const envelopeError = findEnvelopeError(body, contentType);
      const messages = envelopeError?.messages ?? (status >= 400 ? listErrorMessages(body) : []);
      result.receivedBody = body.length <= MAX_REPORTED_BODY_LENGTH && body !== '' ? body : undefined;
      result.errorProtocol = envelopeError?.protocol;
      result.isServerError = envelopeError?.isServerError;
      result.errorMessages = messages
        .slice(0, MAX_MESSAGE_COUNT)
        .map((text) => deferTruncation(text, MAX_MESSAGE_LENGTH));
    }
    this.recordResult(result);
  }

  /** Unloading aborts pending requests, whose result only the browser then knows. */
  recordFailure(isAborted: boolean): void {
    this.isReported ||= isDocumentUnloading();
    this.recordResult({ isAborted: isAborted || undefined });
  }

  private recordResult(details: Partial<RequestResult>): void {
    const { requestId, startedAtMs, followsSameEndpoint, work } = this;
    const { isOpaque } = this.options;
    const result = {
      ...work.request,
      startedAtMs,
      endedAtMs: getEpochTimeMs(),
      followsSameEndpoint,
      isOpaque,
      sentBody: this.sentBody,
      ...details,
    };
    if (!this.isReported) recordEvent({ type: 'request-end', requestId, result }, this.getOrigin());
    this.isReported = true;
    this.completeWork();
  }

  /** Form data is reported in URL encoding, with each file's name as its value. */
  private retainSentBody(body: unknown): void {
    if (body instanceof FormData)
      this.retainSentBody(
        new URLSearchParams([...body].map(([name, value]) => [name, typeof value === 'string' ? value : value.name])),
      );
    else if (body instanceof Blob && body.size <= MAX_REPORTED_BODY_LENGTH && !(body instanceof File))
      void readBlobText(body).then((text) => this.retainSentBody(text));
    else if (typeof body === 'string' || body instanceof URLSearchParams)
      this.sentBody = String(body).length <= MAX_REPORTED_BODY_LENGTH ? String(body) : undefined;
  }

  private getOrigin(): EventOrigin {
    return { ...getOrigin(this.work.context), precedingSeq: this.precedingSeq };
  }
}

/** Returns a text that identifies `body`. A Blob cannot be read synchronously, so it is represented by its identity. */
function serializeBody(body: unknown): string {
  if (body instanceof File && body.name !== 'blob') return `${body.name} ${body.size}`;
  if (body instanceof Blob) {
    blobIds.set(body, blobIds.get(body) ?? lastRequestId);
    return `Blob ${blobIds.get(body)}`;
  }
  if (body instanceof ArrayBuffer) return serializeBody(new DataView(body));
  if (ArrayBuffer.isView(body))
    return `${body.byteLength} ${new Uint8Array(body.buffer, body.byteOffset, Math.min(body.byteLength, HASHED_BYTE_COUNT))}`;
  if (body instanceof FormData) return [...body].map(([name, value]) => `${name}=${serializeBody(value)}`).join('&');
  return typeof body === 'string' || body instanceof URLSearchParams ? String(body) : '';
}
