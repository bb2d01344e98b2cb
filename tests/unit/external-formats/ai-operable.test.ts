import { expect, test } from 'vitest';
import {
  canOpenModule,
  findModuleByName,
  getFieldDomId,
  isDangerousInManifest,
  manifestSchema,
} from '../../../src/external-formats/ai-operable-manifest.ts';
import { convertModuleToPage, createManifestModules } from '../../../src/external-formats/ai-operable-modules.ts';
import { createContracts } from '../contracts/page-builders.ts';
import { createOrderPage } from './order-page.ts';

const manifest = manifestSchema.parse({
  modules: {
    order: {
      label: 'New order',
      route: '/orders/:id',
      actions: [{ id: 'order.wipe', label: 'Wipe', confirm: true }],
      fields: [{ id: 'order.size', type: 'select', options: ['Small'] }],
    },
  },
});
const { order: orderModule } = manifest.modules;

test('stored snapshots convert to modules, with a checkbox as a select', () => {
  const { home: homeModule } = createManifestModules(createContracts(createOrderPage()));
  expect(homeModule.route).toBe('/');
  expect(homeModule.actions).toContainEqual({ id: 'place', label: 'Place order' });
  expect(homeModule.actions).toContainEqual({ id: 'wipe', label: 'Wipe', confirm: true });
  expect(homeModule.fields).toContainEqual({ id: 'gift', label: 'Gift', type: 'select', options: ['true', 'false'] });
});

test('a module converts to a page contract', () => {
  expect(convertModuleToPage('order', orderModule, 'http://app.test/')).toMatchObject({
    screen: { declaredId: 'order', heading: 'New order', url: 'http://app.test/orders/:id' },
    nodes: [
      { kind: 'action', declaredId: 'order.wipe', name: 'Wipe', confirm: true },
      { kind: 'field', declaredId: 'order.size', name: 'order.size', type: 'select', options: ['Small'] },
    ],
  });
});

test('a module is found by ID or label, and cannot be opened if its route has a parameter', () => {
  expect(['order', 'new-order', 'constructor'].map((name) => findModuleByName(manifest, name))).toEqual([
    orderModule,
    orderModule,
    undefined,
  ]);
  expect([canOpenModule(orderModule), canOpenModule({ ...orderModule, route: '/orders' })]).toEqual([false, true]);
});

test('a dangerous action matches by label only if the page declares no ID', () => {
  expect(isDangerousInManifest(manifest, ['order.wipe'], true)).toBe(true);
  expect(isDangerousInManifest(manifest, ['Wipe'], false)).toBe(true);
  expect(isDangerousInManifest(manifest, ['other', 'Wipe'], true)).toBe(false);
});

test('only a listed field has a DOM id', () => {
  expect([getFieldDomId(manifest, 'order.size'), getFieldDomId(manifest, 'order.other')]).toEqual(['size', undefined]);
});
