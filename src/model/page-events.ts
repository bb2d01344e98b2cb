import { quoteText, truncateText } from '../shared/text.ts';
import type { Screen } from './page-contract.ts';

/** An event observed in the app. `names` lists every identifier of the event's target, in priority order. */
export type PageEvent =
  | { type: 'route'; url: string }
  | { type: 'screen'; screen: Screen }
  | { type: 'toast'; shown: boolean; text: string; edgeOffsets?: number[] }
  | { type: 'dialog'; shown: boolean; names: string[] }
  | { type: 'entity'; shown: boolean; entity: string; id?: string; text: string; edgeOffsets?: number[] }
  | { type: 'outcome'; ok: boolean; names: string[]; message?: string; via: 'event' | 'state' | 'banner' }
  | { type: 'submit'; names: string[] }
  /**
   * A toast or banner that its markup classifies. `isCaution` marks one that only has the color of an error, and may be a
   * permanent warning.
   */
  | { type: 'message'; ok: boolean; text: string; isCaution?: boolean }
  /** `wasCleared` marks a field that the app emptied after its form was submitted. */
  | { type: 'invalid'; names: string[]; text: string; wasCleared?: boolean }
  /**
   * A completed request. `status` is undefined if it had no response. `error` says why it failed, and `isQuery` marks a
   * read that has a mutating method.
   */
  | {
      type: 'request';
      method: string;
      url: string;
      status?: number;
      durationMs: number;
      error?: string;
      isQuery?: boolean;
    }
  | { type: 'download'; file: string }
  /** An event from the app's runtime. `emitted` is the runtime's event type. */
  | { type: 'emitted'; emitted: string; id?: string; result?: string; message?: string }
  /** Controls that were added or removed, excluding those inside rows. */
  | { type: 'delta'; added: string[]; removed: string[] }
  | { type: 'native-dialog'; dialog: string; text: string }
  | { type: 'tab'; url: string }
  | { type: 'console-error' | 'page-error'; text: string };

export type PageEventOfType<Type extends PageEvent['type']> = PageEvent & { type: Type };

function describeRequestResult({ status, error }: PageEventOfType<'request'>): string {
  if (status === undefined) return error ?? 'network failure';
  return status < 400 && error ? `${status}, but ${error}` : String(status);
}

/** Formats `event` as one human-readable line. */
export function describeEvent(event: PageEvent): string {
  switch (event.type) {
    case 'route':
      return `route ${event.url}`;
    case 'screen':
      return `screen ${quoteText(event.screen.declaredId ?? (event.screen.heading || event.screen.title))}`;
    case 'toast':
      return `toast ${event.shown ? 'shown' : 'closed'} ${quoteText(truncateText(event.text, 160))}`;
    case 'dialog':
      return `dialog ${event.shown ? 'opened' : 'closed'} ${quoteText(event.names[0] ?? '')}`;
    case 'entity':
      return `${event.entity} ${event.shown ? 'added' : 'removed'} ${event.id ?? ''} ${quoteText(truncateText(event.text))}`.replace(
        '  ',
        ' ',
      );
    case 'outcome':
      return `${event.names[0] ?? 'action'} ${event.ok ? 'completed' : 'failed'}${event.message ? `: ${event.message}` : ''}`;
    case 'submit':
      return `form submitted ${quoteText(event.names[0] ?? '')}`;
    case 'invalid':
      return `validation failed on ${quoteText(event.names[0] ?? '')}${event.text ? `: ${event.text}` : ''}`;
    case 'request':
      return `${event.method} ${event.url} → ${describeRequestResult(event)}`;
    case 'message':
      return `${event.ok ? 'success' : 'error'} message ${quoteText(truncateText(event.text, 160))}`;
    case 'download':
      return `download ${quoteText(event.file)}`;
    case 'emitted':
      return `event ${event.emitted}${event.id ? ` ${event.id}` : ''}`;
    case 'delta':
      return `controls ${[...event.added.map((name) => `+${name}`), ...event.removed.map((name) => `−${name}`)].join(', ')}`;
    case 'native-dialog':
      return `native ${event.dialog} ${quoteText(truncateText(event.text))}`;
    case 'tab':
      return `new tab ${event.url}`;
    case 'console-error':
      return `console error: ${truncateText(event.text, 200)}`;
    case 'page-error':
      return `uncaught error: ${truncateText(event.text, 200)}`;
  }
}
