import { expect, test } from 'vitest';
import { formatPageText } from '../../../src/external-formats/uiap-page-text.ts';
import { createAction, createPage, createRow } from '../contracts/page-builders.ts';
import { createOrderPage } from './order-page.ts';

test('formats one line per scope', () => {
  expect(formatPageText(createOrderPage()).split('\n')).toEqual([
    'The whole page:',
    'at "/" screen "home" ""',
    'section "New orders"',
    'form "Order": text "Item" required ="Vase"; checkbox "Gift" ="true"; button "place" ("Place order"); button "Undo" disabled',
    'table "Orders"',
    'row "Lamp | Open": button "Wipe" dangerous',
  ]);
});

test('formats only the changes since the previous page', () => {
  expect(formatPageText(createOrderPage(), createOrderPage())).toBe('The page has not changed.');
  expect(formatPageText(createOrderPage('Jug'), createOrderPage())).toBe(
    'Changes to the page:\nform "Order": text "Item" required ="Jug"',
  );
});

test('quotes page text, and limits the row count', () => {
  const rows = Array.from({ length: 45 }, (_, index) => createRow([`Row ${index}`], []));
  const text = formatPageText(createPage([createAction('a"\nb'), ...rows]));
  expect(text).toContain(String.raw`page: button "a\"\nb"`);
  expect(text).toMatch(/row "Row 39"\n5 more rows$/);
});
