import type { StepReference } from '../model/step-reference.ts';
import { nameSchema } from '../shared/schemas.ts';
import { defineSignal, matchesOptionalName, type TimelineEventOfType } from './signal.ts';

const createDialogMatcher = (isVisible: boolean) =>
  ({
    argumentShape: { dialog: nameSchema.optional() },
    eventType: 'dialog',
    getReferences: ({ dialog }: { dialog?: string }): StepReference[] =>
      dialog ? [{ kind: 'dialog', name: dialog }] : [],
    findEvent: (events: TimelineEventOfType<'dialog'>[], { dialog }: { dialog?: string }) =>
      events.find((event) => event.shown === isVisible && matchesOptionalName(event.names, dialog)),
  }) as const;

export const dialogOpenedSignal = defineSignal({
  kind: 'dialog.opened',
  description: 'A dialog opened: the one of this name or heading, or any.',
  ...createDialogMatcher(true),
});

export const dialogClosedSignal = defineSignal({
  kind: 'dialog.closed',
  description: 'A dialog closed: the one of this name or heading, or any.',
  ...createDialogMatcher(false),
});
