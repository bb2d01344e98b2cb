import { readFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import { getLink, getRows } from './helpers';

test.beforeEach(({ page }) => page.goto('/customers'));

test('Search for a customer', async ({ page }) => {
  await page.getByLabel('Search').fill('GLOBEX');
  await expect(getRows(page)).toHaveCount(1);
  await expect(getRows(page)).toContainText('Globex');
  await page.getByLabel('Search').fill('nobody at all');
  await expect(page.getByText('No customers match')).toBeVisible();
  await page.getByLabel('Search').clear();
  await expect(getRows(page).filter({ hasText: 'Acme Corp' })).toBeVisible();
});

test.describe(() => {
  test.use({ viewport: { width: 390, height: 760 } });

  test('Filter by status on a phone', async ({ page }) => {
    await page.getByLabel('Status').selectOption('Archived');
    await expect(getRows(page).filter({ hasText: 'Initech' })).toBeVisible();
    await expect(page.getByText('Acme Corp')).toHaveCount(0);
    await page.getByLabel('Status').selectOption('Active');
    await expect(getRows(page).filter({ hasText: 'Acme Corp' })).toBeVisible();
    await expect(page.getByText('Initech')).toHaveCount(0);
  });
});

test('Export the list', async ({ page }) => {
  const [download] = await Promise.all([page.waitForEvent('download'), getLink(page, 'Export CSV').click()]);
  expect(download.suggestedFilename()).toBe('customers.csv');
  expect(await readFile(await download.path(), 'utf8')).toContain('Acme Corp,hello@acme-corp.example,pro,12');
});
