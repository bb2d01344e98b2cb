import { nameSchema, textMatchSchema } from '../shared/schemas.ts';
import { defineSignal, matchesOptionalName, matchesOptionalText } from './signal.ts';

export const validationFailedSignal = defineSignal({
  kind: 'validation.failed',
  description: 'The field was reported as invalid: by the browser, by `aria-invalid`, or by its `error` state.',
  argumentShape: { field: nameSchema, text: textMatchSchema.optional() },
  eventType: 'invalid',
  namesControl: true,
  getReferences: ({ field }) => [{ kind: 'field', target: field }],
  findEvent: (events, { field, text }) =>
    events.find((event) => matchesOptionalName(event.names, field) && matchesOptionalText(event.text, text)),
});
