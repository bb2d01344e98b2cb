import { expect, test } from '@playwright/test';
import { getButton, getLink, getRows, getToasts } from './helpers';

test.beforeEach(({ page }) => page.goto('/settings'));

test('Settings are kept, and prices follow the currency', async ({ page }) => {
  await page.getByLabel('Team name').fill('Europe');
  await page.getByLabel('Currency').selectOption('Euro');
  await page.getByLabel('Email a weekly digest').check();
  await getButton(page, 'Save settings').click();
  await expect(getToasts(page)).toContainText('Settings saved');
  await page.reload();
  await expect(page.getByLabel('Team name')).toHaveValue('Europe');
  await expect(page.getByLabel('Email a weekly digest')).toBeChecked();
  await getLink(page, 'Customers').click();
  await expect(getRows(page).filter({ hasText: 'Acme Corp' })).toContainText('€300');
});

test.describe(() => {
  test.afterEach(async ({ page }) => {
    await expect(await page.request.put('/api/profile', { data: { name: 'Dana Reyes' } })).toBeOK();
  });

  test('Change your name', { lock: 'profile' }, async ({ page }) => {
    await page.getByLabel('Your name').fill('Dana Okafor');
    await getButton(page, 'Save profile').click();
    await expect(page.getByRole('complementary')).toContainText('Dana Okafor');
  });
});
