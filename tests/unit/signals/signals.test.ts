import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import type { PageEvent } from '../../../src/model/page-events.ts';
import { SIGNALS } from '../../../src/signals/index.ts';
import { describeSignal, signalListSchema, signalSchema } from '../../../src/signals/schema.ts';

/** Every download has the content `id,total`. */
const driver = { downloads: { get: () => ({ createReadStream: async () => Readable.from(['id,total']) }) } };

async function findEvent(rawSignal: unknown, events: PageEvent[], variables = new Map()): Promise<unknown> {
  const { definition, args } = signalSchema.parse(rawSignal);
  const candidateEvents = events.filter(({ type }) => type === definition.eventType);
  return definition.findEvent(candidateEvents as never, args, { session: driver, variables } as never);
}

const createRouteEvent = (path: string): PageEvent => ({ type: 'route', url: `http://app.test${path}` });
const createScreenEvent = (fields: object): PageEvent => ({
  type: 'screen',
  screen: { heading: '', title: '', url: 'http://app.test/', ...fields },
});
const createToastEvent = (text: string, isShown = true): PageEvent => ({ type: 'toast', text, shown: isShown });
const createOutcomeEvent = (name: string, isSuccessful: boolean, message?: string): PageEvent => ({
  type: 'outcome',
  names: [name],
  ok: isSuccessful,
  message,
  via: 'event',
});
const createDialogEvent = (name: string, isShown: boolean): PageEvent => ({
  type: 'dialog',
  names: [name],
  shown: isShown,
});
const createRowEvent = (isShown: boolean, text: string, id?: string): PageEvent => ({
  type: 'entity',
  entity: 'row',
  shown: isShown,
  text,
  id,
});
const createValidationEvent = (name: string, text: string): PageEvent => ({ type: 'invalid', names: [name], text });
const createRequestEvent = (status?: number, overrides = {}): PageEvent => ({
  type: 'request',
  method: 'POST',
  url: 'http://app.test/api/orders/7',
  status,
  durationMs: 1,
  ...overrides,
});
const createDownloadEvent = (file: string): PageEvent => ({ type: 'download', file });

/** Each case is a signal, the events that each match it, and the events that do not. */
const MATCH_CASES: [object, PageEvent[], PageEvent[]][] = [
  [
    { 'route.changed': '/orders/:id' },
    [createRouteEvent('/orders/7')],
    ['/orders', '/orders/7/edit'].map(createRouteEvent),
  ],
  [
    { 'screen.changed': 'orders' },
    [{ declaredId: 'orders' }, { heading: 'Orders' }, { title: 'Orders' }].map(createScreenEvent),
    [{ declaredId: 'order' }, { heading: 'All orders' }].map(createScreenEvent),
  ],
  [{ 'screen.changed': '/orders' }, [createScreenEvent({ url: 'http://app.test/orders' })], [createScreenEvent({})]],
  [
    { 'toast.contains': 'saved' },
    [createToastEvent('Order  SAVED')],
    [createToastEvent('Failed'), createToastEvent('saved', false)],
  ],
  [{ 'toast.contains': { exact: 'Saved' } }, [createToastEvent('Saved')], [createToastEvent('Not Saved')]],
  [{ 'toast.contains': { regex: '^#\\d+$' } }, [createToastEvent('#12')], [createToastEvent('#12a')]],
  [
    { 'toast.closed': 'Undo' },
    [createToastEvent('Undo', false)],
    [createToastEvent('Undo'), createToastEvent('Saved', false)],
  ],
  [
    { 'action.completed': 'save' },
    [createOutcomeEvent('save', true), createOutcomeEvent('Save', true)],
    [createOutcomeEvent('save', false), createOutcomeEvent('save-draft', true)],
  ],
  [
    { 'action.failed': 'save', message: 'taken' },
    [createOutcomeEvent('save', false, 'The name is taken')],
    [
      createOutcomeEvent('save', true, 'taken'),
      createOutcomeEvent('save', false, 'Offline'),
      createOutcomeEvent('save', false),
    ],
  ],
  [
    { 'form.submitted': 'Order' },
    [{ type: 'submit', names: ['checkout', 'order'] }],
    [
      { type: 'submit', names: ['Search'] },
      { type: 'submit', names: [] },
    ],
  ],
  [
    { 'dialog.opened': 'Help' },
    [createDialogEvent('Help', true)],
    [createDialogEvent('Help', false), createDialogEvent('Edit', true)],
  ],
  [{ 'dialog.closed': null }, [createDialogEvent('Help', false)], [createDialogEvent('Help', true)]],
  [
    { 'entity.added': 'row', text: 'Acme' },
    [createRowEvent(true, 'Acme Ltd')],
    [
      createRowEvent(false, 'Acme'),
      createRowEvent(true, 'Globex'),
      { type: 'entity', entity: 'item', shown: true, text: 'Acme' },
    ],
  ],
  [
    { 'entity.removed': 'row', id: '7' },
    [createRowEvent(false, '', '7')],
    [createRowEvent(true, '', '7'), createRowEvent(false, '', '70'), createRowEvent(false, '7')],
  ],
  [
    { 'validation.failed': 'Email', text: 'required' },
    [createValidationEvent('email', 'Email is required')],
    [createValidationEvent('email', 'Too long'), createValidationEvent('Name', 'required')],
  ],
  [
    { 'request.completed': 'POST /api/orders/:id' },
    [200, 204, 302, 303].map((status) => createRequestEvent(status)),
    [
      ...[undefined, 301, 404, 500].map((status) => createRequestEvent(status)),
      createRequestEvent(200, { method: 'GET' }),
      createRequestEvent(200, { url: 'http://app.test/api/orders' }),
      createRequestEvent(200, { background: true }),
    ],
  ],
  [{ 'request.completed': 'POST /api/orders/7', status: 422 }, [createRequestEvent(422)], [createRequestEvent(200)]],
  [{ 'download.completed': '.csv', text: 'total' }, [createDownloadEvent('a.csv')], [createDownloadEvent('a.pdf')]],
  [{ 'download.completed': '.csv', text: 'price' }, [], [createDownloadEvent('a.csv')]],
  [
    { 'event.emitted': 'form_submitted' },
    [{ type: 'emitted', emitted: 'form_submitted' }],
    [{ type: 'emitted', emitted: 'form_submitted_twice' }],
  ],
];

describe('matching', () => {
  test('every signal has a case', () => {
    const testedKinds = MATCH_CASES.map(([rawSignal]) => signalSchema.parse(rawSignal).definition.kind);
    expect(new Set(testedKinds)).toEqual(new Set(SIGNALS.map(({ kind }) => kind)));
  });

  test.each(MATCH_CASES)('%j', async (rawSignal, matchingEvents, otherEvents) => {
    for (const event of matchingEvents) expect(await findEvent(rawSignal, [event])).toBe(event);
    for (const event of otherEvents) expect(await findEvent(rawSignal, [event]), JSON.stringify(event)).toBeUndefined();
    expect(await findEvent(rawSignal, [])).toBeUndefined();
  });

  test('route.changed stores the parameters of the last matching URL', async () => {
    const variables = new Map();
    await findEvent(
      { 'route.changed': '/orders/:id' },
      ['/orders/1', '/orders/2', '/'].map(createRouteEvent),
      variables,
    );
    expect(variables.get('route')).toEqual({ id: '2' });
  });

  test.each(['entity.added', 'entity.removed'])('%s ignores a row that is rendered again', async (kind) => {
    expect(
      await findEvent({ [kind]: 'row' }, [createRowEvent(false, 'Acme'), createRowEvent(true, 'Acme')]),
    ).toBeUndefined();
  });

  test('entity.added ignores a text change of an entity with an id', async () => {
    const events = [createRowEvent(false, 'Acme', '7'), createRowEvent(true, 'Globex', '7')];
    expect(await findEvent({ 'entity.added': 'row', text: 'Globex' }, events)).toBeUndefined();
  });

  test('entity.added finds a new row in a list that is rendered again', async () => {
    const events = [createRowEvent(false, 'Acme'), createRowEvent(true, 'Globex'), createRowEvent(true, 'Acme')];
    expect(await findEvent({ 'entity.added': 'row', text: 'Globex' }, events)).toBe(events[1]);
  });
});

describe('parsing', () => {
  test.each([
    [{ 'action.failed': 'save', message: 'taken' }, 'action.failed "save" message "taken"'],
    [{ kind: 'action.failed', action: 'save', message: 'taken' }, 'action.failed "save" message "taken"'],
    [{ message: 'taken', 'action.failed': 'save' }, 'action.failed "save" message "taken"'],
    ['dialog.closed', 'dialog.closed'],
    [{ 'dialog.closed': '' }, 'dialog.closed'],
  ])('accepts %j', (rawSignal, description) => {
    expect(describeSignal(signalSchema.parse(rawSignal))).toBe(description);
  });

  test.each([
    [[], 'Expected at least one signal', []],
    [[null], 'Expected a signal', [0]],
    [[{}], 'Expected a signal', [0]],
    [[{ 'toast.contain': 'a' }], 'Did you mean "toast.contains"?', [0, 'toast.contain']],
    [['toast.contains'], 'toast.contains requires the argument text', [0]],
    [[{ 'action.failed': 'a', mesage: 'b' }], 'Did you mean "message"?', [0, 'mesage']],
    [[{ 'toast.contains': 'a', 'route.changed': '/' }], 'put a dash before it', [0, 'route.changed']],
    [[{ 'request.completed': 'GET /', status: 'ok' }], 'Expected an integer', [0, 'status']],
  ])('rejects %j', (rawSignals, message, path) => {
    expect(signalListSchema.safeParse(rawSignals).error?.issues).toMatchObject([
      { message: expect.stringContaining(message), path },
    ]);
  });
});

describe('traits', () => {
  test.each(SIGNALS)('$kind sets namesControl only if it references an action or a field', (definition) => {
    const [primaryKey] = Object.keys(definition.argumentShape);
    const references = definition.getReferences?.({ [primaryKey]: 'Save' } as never) ?? [];
    expect(definition.namesControl ?? false).toBe(references.some((reference) => 'target' in reference));
  });
});
