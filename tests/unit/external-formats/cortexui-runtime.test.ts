import { expect, test } from 'vitest';
import {
  buildFormSchema,
  buildScreenContext,
  convertToRuntimeEvents,
  listAvailableActions,
  listVisibleEntities,
} from '../../../src/external-formats/cortexui-runtime.ts';
import { createOrderPage } from './order-page.ts';

const page = createOrderPage();

test('the screen ID is the declared ID, or else the URL path', () => {
  expect(buildScreenContext(page)).toEqual({ screenId: 'home', screenName: '', sections: ['new-orders'] });
  const screen = { heading: '', title: 'Shop', url: 'http://app.test/orders?page=2' };
  expect(buildScreenContext({ ...page, screen })).toMatchObject({ screenId: '/orders', screenName: 'Shop' });
});

test('available actions have their containers, and exclude disabled actions', () => {
  expect(listAvailableActions(page)).toEqual([
    { id: 'place-button', action: 'place', state: 'idle', section: 'new-orders', formId: 'order' },
    { id: 'wipe', action: 'wipe', state: 'idle', entity: 'row' },
  ]);
  expect(listVisibleEntities(page)).toEqual([{ entity: 'row', actions: ['wipe'] }]);
});

test('a form schema has a boolean value for a checkbox, and is null for an unknown form', () => {
  expect(buildFormSchema(page, 'order')?.fields).toEqual([
    { id: 'item', type: 'text', label: 'Item', required: true, currentValue: 'Vase' },
    { id: 'gift', type: 'checkbox', label: 'Gift', required: false, currentValue: true },
  ]);
  expect(buildFormSchema(page, 'other')).toBeNull();
});

test.each([
  [
    { type: 'outcome', ok: false, names: ['place'], via: 'state' },
    [{ type: 'action_failed', actionId: 'place', result: 'error', timestamp: 1 }],
  ],
  [{ type: 'outcome', ok: true, names: ['place'], via: 'event' }, []],
  [
    { type: 'emitted', emitted: 'form_submitted', id: 'order' },
    [{ type: 'form_submitted', formId: 'order', timestamp: 1 }],
  ],
  [{ type: 'route', url: '/' }, []],
])('converts the event %j', (event, expectedEvents) => {
  expect(convertToRuntimeEvents(event as never, 1)).toEqual(expectedEvents);
});
