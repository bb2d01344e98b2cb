// Reduces raw clicks and key presses to gestures, each of which becomes one step.
import type { Page } from '@playwright/test';
import {
  isClickOrKeyInput,
  type RecordedClickOrKey,
  type RecordedFill,
  type RecordedInput,
  type RecordedTarget,
} from '../../injected/authoring/protocol.ts';
import type { TimelineEvent } from '../../model/timeline.ts';
import { isMutatingRequest } from '../../shared/request-classification.ts';
import type { RecordedInteraction } from './recorder.ts';

interface GestureContext {
  page: Page;
  url: string;
  /** The events that are unambiguously attributed to the gesture. */
  causedEvents: TimelineEvent[];
}

export type ClickOrKeyGesture = Omit<RecordedClickOrKey, 'click'> & {
  click?: 'right' | 'double';
  dialog?: (RecordedInput & { type: 'dialog-response' })['dialog'];
  /** True if the native prompt dialog requested a password. */
  hasSecretResponse?: boolean;
  /** True if no DOM change or event followed the input. */
  hasNoEffect: boolean;
};

export type Gesture = GestureContext &
  (
    | RecordedFill
    | ClickOrKeyGesture
    | { type: 'hover'; target: RecordedTarget }
    | (RecordedInput & { type: 'drop' })
    | (RecordedInput & { type: 'navigation' })
  );

function getCausedEvents(
  { events, eventCountAtIdle }: RecordedInteraction,
  overlapsPrevious: boolean,
): TimelineEvent[] {
  // A request event carries the ID of the action that started it, so it is attributable even if `overlapsPrevious` is
  // true.
  const isAttributableEvent = ({ type }: TimelineEvent, index: number): boolean =>
    type === 'download' || (index < (eventCountAtIdle ?? Infinity) && (!overlapsPrevious || type === 'request'));
  return events.filter((event, index) => !event.background && isAttributableEvent(event, index));
}

function hasSideEffect({ causedEvents }: Gesture): boolean {
  return causedEvents.some((event) => event.type === 'route' || (event.type === 'request' && isMutatingRequest(event)));
}

/** Appends `fill` to `gestures`, removing earlier fills of the same field and the clicks in its option list. */
function addFillGesture(gestures: Gesture[], fill: GestureContext & RecordedFill): void {
  const isTyped = !/checkbox|radio|select|file|range/.test(fill.fieldType) || fill.isSearchText;
  for (let index = gestures.length - 1; index >= 0; index--) {
    const earlierGesture = gestures[index] as Gesture;
    const isSameField =
      earlierGesture.type === 'fill' &&
      earlierGesture.target.ref === fill.target.ref &&
      earlierGesture.url === fill.url;
    if (isClickOrKeyInput(earlierGesture) && earlierGesture.popupOwnerRef === fill.target.ref)
      gestures.splice(index, 1);
    else if (
      isSameField &&
      (isTyped ||
        earlierGesture.isSearchText ||
        earlierGesture.causedEvents === fill.causedEvents ||
        !hasSideEffect(earlierGesture))
    ) {
      gestures.splice(index, 1);
      fill.isSecret ||= earlierGesture.isSecret;
      fill.previousValueJson = earlierGesture.previousValueJson;
    } else if (earlierGesture.type !== 'fill' || hasSideEffect(earlierGesture)) break;
  }
  if (fill.isSearchText || JSON.stringify(fill.value) !== fill.previousValueJson)
    gestures.push(isTyped ? { ...fill, causedEvents: [] } : fill);
}

function amendLastGesture(gestures: Gesture[], input: RecordedInput, context: GestureContext): void {
  const [previousGesture, lastGesture] = [gestures.at(-2), gestures.at(-1)];
  if (input.type === 'dialog-response' && lastGesture?.causedEvents === context.causedEvents)
    Object.assign(lastGesture, { dialog: input.dialog, hasSecretResponse: input.isSecret });
  if (!isClickOrKeyInput(lastGesture)) return;
  if (input.type === 'cancel-click' || input.type === 'drop') gestures.pop();
  if (input.type === 'drop') gestures.push({ ...input, ...context });
  if (
    input.type === 'double-click' &&
    isClickOrKeyInput(previousGesture) &&
    previousGesture.target?.ref === lastGesture.target?.ref
  ) {
    gestures.pop();
    Object.assign(previousGesture, {
      click: 'double',
      causedEvents: lastGesture.causedEvents,
      hasNoEffect: previousGesture.hasNoEffect && lastGesture.hasNoEffect,
    });
  }
}

function shouldCreateStep(gesture: Gesture, previousGesture?: Gesture): boolean {
  if (!isClickOrKeyInput(gesture)) return true;
  if (gesture.popupOwnerRef !== undefined)
    return (
      previousGesture?.type === 'fill' &&
      previousGesture.isSearchText &&
      previousGesture.target.ref === gesture.popupOwnerRef
    );
  return !(gesture.requiresEffect && gesture.hasNoEffect);
}

export function createGestures(interactions: RecordedInteraction[]): Gesture[] {
  const gestures: Gesture[] = [];
  for (const [index, interaction] of interactions.entries()) {
    // The second click of a double click overlaps only the first, so the first click's overlap flag is used.
    const { overlapsPrevious } =
      (interaction.inputs.some(({ type }) => type === 'double-click') && interactions[index - 1]) || interaction;
    const context = {
      page: interaction.page,
      url: interaction.url,
      causedEvents: getCausedEvents(interaction, overlapsPrevious),
    };
    const hasNoEffect =
      !interaction.inputs.some(({ type }) => type === 'dom-change') &&
      interaction.events.every(
        (event) => event.background || event.type === 'console-error' || (event.type === 'toast' && !event.shown),
      );
    for (const input of interaction.inputs) {
      if (input.type === 'fill') addFillGesture(gestures, { ...input, ...context });
      else if (isClickOrKeyInput(input)) {
        const lastGesture = gestures.at(-1);
        if (input.isSuggestion && lastGesture?.type === 'fill') lastGesture.isSearchText = true;
        gestures.push({ ...input, ...context, hasNoEffect });
      } else if (input.type === 'hover' || input.type === 'navigation')
        gestures.push({ ...input, ...context, causedEvents: [] });
      else amendLastGesture(gestures, input, context);
    }
  }
  return gestures.filter((gesture, index) => shouldCreateStep(gesture, gestures[index - 1]));
}

/** Returns each value entered in a field or a native prompt dialog. */
export function getEnteredValues(gestures: Gesture[]): Pick<RecordedFill, 'isSecret' | 'value' | 'name'>[] {
  return gestures.flatMap((gesture) => {
    if (gesture.type === 'fill') return gesture;
    if (!isClickOrKeyInput(gesture) || typeof gesture.dialog !== 'object') return [];
    return { isSecret: gesture.hasSecretResponse ?? false, value: gesture.dialog.answer, name: '' };
  });
}
