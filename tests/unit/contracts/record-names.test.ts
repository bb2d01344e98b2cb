import { expect, test } from 'vitest';
import { canBeRecordNames } from '../../../src/contracts/compare/record-names.ts';

const BUTTON = { node: { kind: 'action' }, parents: [] };
const createField = (type, container = 'form') => ({
  node: { kind: 'field', types: [type] },
  parents: [{ kind: container }],
});

test.for([
  ['Send', 'Submit', BUTTON, false],
  ['New customer', 'Add customer', BUTTON, false],
  ['Export', 'Export CSV', BUTTON, false],
  ['sendOrder', 'place-order', BUTTON, false],
  ['City', 'Town', createField('text'), false],
  ['Acme', 'Globex', BUTTON, true],
  ['Acme', 'Acme West', BUTTON, true],
  ['Acme', 'Add', BUTTON, true],
  ['Delete Draft', 'Delete Archive', BUTTON, true],
  ['Delete Team A', 'Delete Team', BUTTON, true],
  ['deleteAcme', 'deleteGlobex', BUTTON, true],
  ['Crash on start', 'Broken footer', createField('checkbox'), true],
  ['Lamp', 'Desk', createField('text', 'section'), true],
  ['Alice Smith', 'Bob Jones', createField('text'), true],
  ['Note for Lamp', 'Note for Desk', createField('text'), true],
])('classifies the rename of %s to %s', ([from, to, control, expected]) => {
  expect(canBeRecordNames(control, { from, to })).toBe(expected);
});
