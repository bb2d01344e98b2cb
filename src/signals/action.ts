import type { StepReference } from '../model/step-reference.ts';
import { nameSchema, textMatchSchema } from '../shared/schemas.ts';
import type { TextMatch } from '../shared/text-match.ts';
import { defineSignal, matchesOptionalName, matchesOptionalText, type TimelineEventOfType } from './signal.ts';

const createOutcomeMatcher = (isSuccess: boolean) =>
  ({
    argumentShape: { action: nameSchema, message: textMatchSchema.optional() },
    eventType: 'outcome',
    namesControl: true,
    getReferences: ({ action }: { action: string }): StepReference[] => [{ kind: 'action', target: action }],
    findEvent: (
      events: TimelineEventOfType<'outcome'>[],
      { action, message }: { action: string; message?: TextMatch },
    ) =>
      events.find(
        (event) =>
          event.ok === isSuccess &&
          matchesOptionalName(event.names, action) &&
          matchesOptionalText(event.message, message),
      ),
  }) as const;

export const actionCompletedSignal = defineSignal({
  kind: 'action.completed',
  description: 'The app reported that the action succeeded: by an event, a banner or its state.',
  ...createOutcomeMatcher(true),
});

export const actionFailedSignal = defineSignal({
  kind: 'action.failed',
  description: 'The action failed: the app reported that, showed an error message, or a mutating request failed.',
  ...createOutcomeMatcher(false),
  findEvent(events, args, { session }) {
    const outcomeEvent = createOutcomeMatcher(false).findEvent(events, args);
    const action = session.currentAction;
    if (outcomeEvent || !action?.evidence.getFailure() || !matchesOptionalName(action.names, args.action))
      return outcomeEvent;
    return action.events.find(
      (event) =>
        !event.background &&
        (event.type === 'message'
          ? !event.ok && matchesOptionalText(event.text, args.message)
          : event.type === 'request' && event.error !== undefined && args.message === undefined),
    );
  },
});
