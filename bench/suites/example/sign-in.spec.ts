import { expect, test } from '@playwright/test';
import { getButton, getHeading, getToasts, signIn } from './helpers';

test.describe(() => {
  test.use({ storageState: { cookies: [], origins: [] } });

  test('Sign in', { lock: 'profile' }, async ({ page }) => {
    await signIn(page);
    await expect(getHeading(page, 'Customers')).toBeVisible();
    await expect(page.getByRole('complementary')).toContainText('Dana Reyes');
  });

  test('A wrong password is refused', async ({ page }) => {
    await page.goto('/login');
    await page.getByLabel('Email').fill('dana@example.com');
    await page.getByLabel('Password').fill('a-bad-guess');
    await getButton(page, 'Sign in').click();
    await expect(getToasts(page)).toContainText('Wrong email or password');
    await expect(getHeading(page, 'Sign in to your team')).toBeVisible();
  });
});

test("Signing out closes the app's pages", async ({ page }) => {
  await page.goto('/customers');
  await getButton(page, 'Sign out').click();
  await expect(page).toHaveURL('/login');
  await page.goto('/settings');
  await expect(getHeading(page, 'Sign in to your team')).toBeVisible();
});
