import { nameSchema } from '../shared/schemas.ts';
import { defineSignal, matchesOptionalName } from './signal.ts';

export const formSubmittedSignal = defineSignal({
  kind: 'form.submitted',
  description: 'The form was submitted.',
  argumentShape: { form: nameSchema },
  eventType: 'submit',
  getReferences: ({ form }) => [{ kind: 'form', name: form }],
  findEvent: (events, { form }) => events.find((event) => matchesOptionalName(event.names, form)),
});
