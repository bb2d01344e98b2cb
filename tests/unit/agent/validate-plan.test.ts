import { expect, test } from 'vitest';
import { type PlanValidationContext, validatePlan } from '../../../src/agent/planner/validate-plan.ts';
import { manifestSchema } from '../../../src/external-formats/ai-operable-manifest.ts';
import type { StepFailure } from '../../../src/shared/failure.ts';
import { createClickStep, createFillStep } from '../../support/mock-model.ts';
import { createAction, createContainer, createField, createPage, createRow } from '../contracts/page-builders.ts';

const manifest = manifestSchema.parse({
  modules: {
    home: { route: '/', fields: [{ id: 'home.note' }, { id: 'Coupon' }] },
    admin: { route: '/admin', actions: [{ id: 'purge', label: 'Purge all', confirm: true }] },
    customer: { route: '/customers/:id' },
  },
});
const page = createPage([
  createContainer('form', 'Order', [
    createField('Item'),
    createField('Count', { type: 'number' }),
    createField('Size', { type: 'select', options: ['Small', 'Large'] }),
    createAction('Save'),
  ]),
  createRow(
    ['Lamp'],
    [createField('', { type: 'checkbox' }), createAction('Delete'), createAction('Wipe', { confirm: true })],
  ),
  createAction('Delete', { confirm: true }),
]);
const precheckAction: PlanValidationContext['precheckAction'] = ({ confirm }, { url }) =>
  confirm ? { kind: 'confirmation-required', message: url } : undefined;
const createNavigateStep = (module: string) => ({ type: 'navigate', module });

function findFailure(steps: object[]) {
  try {
    return validatePlan(steps as never, { manifest, pages: [page], precheckAction });
  } catch (error) {
    return (error as StepFailure).failure;
  }
}

test.each([
  ['a row by its text', [createClickStep('Lamp')]],
  ['an unnamed control by its role', [createFillStep('checkbox', 'true')]],
  ['an option in another case', [createFillStep('Size', 'large')]],
  ['an unannotated manifest field of the current module', [createFillStep('home.note', 'x')]],
  ['a module field that an earlier fill may reveal', [createFillStep('Item', 'x'), createFillStep('Coupon', 'x')]],
  ['any known control after a click', [createClickStep('Save'), createFillStep('Coupon', 'x')]],
  ['an action with at least one permitted match', [createClickStep('Delete')]],
  ['a hover over a dangerous action', [{ type: 'hover', target: 'Wipe' }]],
])('accepts %s', (_title, steps) => {
  expect(findFailure(steps)).toBeUndefined();
});

test.each([
  [[createFillStep('Coupon', 'x')], 'locate-failed', 'Step 1: There is no field "Coupon"'],
  [[createFillStep('Save', 'x')], 'locate-failed', 'Step 1: There is no field "Save"'],
  [[createClickStep('Order')], 'locate-failed', 'Step 1: There is no action "Order"'],
  [[createNavigateStep('admin'), createClickStep('Save')], 'locate-failed', 'Step 2: There is no action "Save"'],
  [[createFillStep('Count', 'two')], 'invalid-value', 'Step 1: The field "Count" expects a number'],
  [[createFillStep('Size', ['Small', 'Huge'])], 'invalid-value', 'Step 1: The field "Size" has no option "Huge"'],
  [[createNavigateStep('customer')], 'unknown-module', 'Step 1: There is no module "customer" to navigate to'],
  [[createClickStep('Wipe')], 'confirmation-required', 'Step 1: http://app.test/'],
  [
    [createNavigateStep('admin'), createClickStep('Purge all')],
    'confirmation-required',
    'Step 2: http://app.test/admin',
  ],
])('rejects %j as %s', (steps, kind, message) => {
  expect(findFailure(steps)).toMatchObject({ kind, message });
});

test('an unknown click target lists only actions, and suggests the closest', () => {
  expect(findFailure([createClickStep('Saev')])).toMatchObject({
    offered: ['Save', 'Delete', 'Wipe'],
    hint: expect.stringContaining('Save'),
  });
});
