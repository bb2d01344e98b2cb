import type { Screen } from '../model/page-contract.ts';
import type { PageEvent, PageEventOfType } from '../model/page-events.ts';
import type { TimelineEvent } from '../model/timeline.ts';
import { isMutatingRequest } from '../shared/request-classification.ts';
import { isFormSegment } from '../shared/route.ts';
import { SECRET_MASK } from '../shared/secrets.ts';
import { normalizeName, normalizeWhitespace } from '../shared/text.ts';
import { matchesText } from '../shared/text-match.ts';
import type { RawSignal } from '../signals/schema.ts';

const MAX_SIGNAL_COUNT = 3;
const MAX_TEXT_LENGTH = 60;
const MAX_TOAST_LENGTH = 200;

export interface SignalProposalOptions {
  /** Texts to exclude because they vary between runs or are sensitive: typed values and the text of the clicked row. */
  data?: Iterable<string>;
  /** The page URL before the action. If set, requests to other hosts, such as analytics, are ignored. */
  url?: string;
}

interface ProposalContext {
  getEvents<Type extends PageEvent['type']>(type: Type): PageEventOfType<Type>[];
  data: string[];
  url?: string;
}

/**
 * Returns the longest phrase of `text` that contains no number, email address, secret, quoted text or item of
 * `data`.
 */
export function extractStableText(text: string, data: string[] = []): string | undefined {
  const values = data
    .filter((value) => value.length > 1)
    .sort((leftText, rightText) => rightText.length - leftText.length);
  const wholeWordPatterns = values.map((value) => `(?<![\\p{LC}\\d])${RegExp.escape(value)}(?![\\p{LC}\\d])`);
  const dataPattern = new RegExp(
    [...wholeWordPatterns, SECRET_MASK, '"[^"]*"|“[^”]*”', '(?<!\\S)\\S*[\\d@]\\S*'].join('|'),
    'iu',
  );
  const segments = normalizeWhitespace(text)
    .slice(0, 500)
    .split(dataPattern)
    .map((segment) =>
      segment.length > MAX_TEXT_LENGTH ? segment.slice(0, MAX_TEXT_LENGTH).replace(/ \S*$/, '') : segment,
    )
    .map((segment) => segment.toWellFormed().replace(/^[^\p{L}]+|[^\p{L}\p{M}]+$/gu, ''));
  return segments
    .filter((segment) => segment.length > 2 && matchesText(text, segment))
    .sort((leftText, rightText) => rightText.length - leftText.length)[0];
}

/** Returns a route pattern for `url` in which dynamic path segments, such as record IDs, are replaced by parameters. */
export function createStableRoute(url: string, data: string[] = []): string {
  const { pathname, hash } = new URL(url);
  const dataKeys = new Set(data.map(normalizeName));
  const isDynamicSegment = (segment: string, index: number): boolean =>
    /^(?!v\d$).*[\d@:*]/.test(segment) ||
    (index > 1 && segment !== '' && !isFormSegment(segment) && dataKeys.has(normalizeName(segment)));
  const replaceDynamicSegments = (path: string): string =>
    path
      .split('/')
      .map((segment, index) => (isDynamicSegment(segment, index) ? ':id' : segment))
      .join('/');
  return replaceDynamicSegments(pathname) + replaceDynamicSegments(/^#!?\/[^?]+/.exec(hash)?.[0] ?? '');
}

/**
 * Returns an argument for `expectScreen`. A heading is not used if it may be a record name or a greeting, since those
 * vary between runs.
 */
export function getStableScreenName({ declaredId, heading, url }: Screen): string {
  const routePattern = createStableRoute(url);
  const isHeadingStable =
    /^(?!(good|hello|hi|welcome back)\b)[^\d/#@]{1,40}$/i.test(heading) && !routePattern.includes('/:');
  return declaredId ?? (isHeadingStable ? heading : routePattern);
}

function proposeRouteSignal({ getEvents, data, url }: ProposalContext): RawSignal | undefined {
  const lastUrl = getEvents('route').at(-1)?.url;
  if (!lastUrl?.startsWith('http')) return undefined;
  const stripQueryAndAnchor = (pageUrl: string): string => pageUrl.replace(/\?[^#]*/g, '').replace(/#(?!!?\/).*/, '');
  return url && stripQueryAndAnchor(url) === stripQueryAndAnchor(lastUrl)
    ? undefined
    : { 'route.changed': createStableRoute(lastUrl, data) };
}

function proposeToastSignal({ getEvents, data }: ProposalContext): RawSignal | undefined {
  // A toast that ends in an ellipsis is a progress message, which a faster run may never display.
  const visibleToasts = getEvents('toast').filter(
    (event) => event.shown && !/(…|\.\.\.)$|^loading\b/i.test(event.text),
  );
  // Some libraries mark a whole table as a live region, so a toast that contains several rows is ignored.
  const rows = getEvents('entity').filter((event) => event.shown && event.text !== '');
  const isMessage = ({ text }: PageEventOfType<'toast'>): boolean =>
    text.length <= MAX_TOAST_LENGTH && rows.filter((row) => text.includes(row.text)).length < 2;
  const text = visibleToasts
    .filter(isMessage)
    .flatMap((event) => extractStableText(event.text, data) ?? [])
    .at(-1);
  return text ? { 'toast.contains': text } : undefined;
}

function proposeRequestSignal({ getEvents, data, url }: ProposalContext): RawSignal | undefined {
  const isFirstPartyUrl = (requestUrl: string): boolean =>
    !url || new URL(requestUrl, url).hostname === new URL(url).hostname;
  const request = getEvents('request').find(
    (event) => isMutatingRequest(event) && event.status !== undefined && isFirstPartyUrl(event.url),
  );
  if (!request?.status) return undefined;
  const isSuccessStatus = request.status < 300 || request.status === 302 || request.status === 303;
  const requestPattern = `${request.method} ${createStableRoute(request.url, data)}`;
  return { 'request.completed': requestPattern, ...(isSuccessStatus ? {} : { status: request.status }) };
}

function proposeValidationSignal({ getEvents, data }: ProposalContext): RawSignal | undefined {
  const field = getEvents('invalid').flatMap(({ names }) => getStableName(names, data) ?? [])[0];
  return field ? { 'validation.failed': field } : undefined;
}

function proposeDownloadSignal({ getEvents, data }: ProposalContext): RawSignal | undefined {
  const file = getEvents('download')[0]?.file;
  if (!file) return undefined;
  return {
    'download.completed': extractStableText(file, data) === file ? file : (/\.\w+$/.exec(file)?.[0] ?? { regex: '.' }),
  };
}

function proposeDialogSignal({ getEvents, data }: ProposalContext): RawSignal | undefined {
  const lastEvent = getEvents('dialog').at(-1);
  if (!lastEvent) return undefined;
  const name = getStableName(lastEvent.names, data);
  if (lastEvent.shown) return name ? { 'dialog.opened': name } : 'dialog.opened';
  return name ? { 'dialog.closed': name } : 'dialog.closed';
}

/** Navigation adds and removes rows too, so an entity signal is proposed only if the route did not change. */
function proposeEntitySignal(context: ProposalContext): RawSignal | undefined {
  if (proposeRouteSignal(context)) return undefined;
  for (const [type, events] of Map.groupBy(context.getEvents('entity'), (event) => event.entity)) {
    const rowCountDelta = events.reduce((sum, { shown }) => sum + (shown ? 1 : -1), 0);
    if (Math.abs(rowCountDelta) === 1) return rowCountDelta > 0 ? { 'entity.added': type } : { 'entity.removed': type };
  }
  return undefined;
}

function proposeOutcomeSignal({ getEvents, data }: ProposalContext): RawSignal | undefined {
  const action = getEvents('outcome').flatMap(({ ok, names }) => (ok && getStableName(names, data)) || [])[0];
  return action ? { 'action.completed': action } : undefined;
}

function getStableName(names: string[], data: string[]): string | undefined {
  return names
    .slice(0, 1)
    .find((name) => normalizeName(extractStableText(name, data) ?? '') === normalizeName(name) && name !== '');
}

/** Ordered from the most specific signal to the least specific. */
const SIGNAL_PROPOSERS = [
  proposeValidationSignal,
  proposeRouteSignal,
  proposeToastSignal,
  proposeDownloadSignal,
  proposeRequestSignal,
  proposeDialogSignal,
  proposeEntitySignal,
  proposeOutcomeSignal,
];

/**
 * Returns up to `MAX_SIGNAL_COUNT` signals that an action's `events` satisfy and that do not depend on the test data.
 */
export function proposeSignals(events: TimelineEvent[], { data = [], url }: SignalProposalOptions = {}): RawSignal[] {
  const foregroundEvents = events.filter((event) => !event.background);
  const context: ProposalContext = {
    getEvents: (type) => foregroundEvents.filter((event) => event.type === type) as never,
    data: [...data].map(normalizeWhitespace),
    url,
  };
  return SIGNAL_PROPOSERS.flatMap((proposeSignal) => proposeSignal(context) ?? []).slice(0, MAX_SIGNAL_COUNT);
}
