import { expect, test } from '@playwright/test';
import { createCustomer, getButton, getHeading, getLink, getRegion, getRows, getToasts, openCustomer } from './helpers';

test('Edit a customer', async ({ page }) => {
  await openCustomer(page, 'Acme Corp');
  await getLink(page, 'Edit').click();
  const email = await page.getByLabel('Email').inputValue();
  await page.getByLabel('Phone').fill('555-0199');
  await page.getByLabel('Send the newsletter').uncheck();
  await getButton(page, 'Save customer').click();
  await expect(getToasts(page)).toContainText('Customer updated');
  await expect(page.getByText('555-0199')).toBeVisible();
  await expect(getRegion(page, 'Details')).toContainText(email);
  await expect(page.getByText('Subscribed')).toHaveCount(0);
});

test('An upgrade changes the price in the list', async ({ page }) => {
  await createCustomer(page, 'Hooli', 4);
  await getLink(page, 'Edit').click();
  await page.getByLabel('Plan').selectOption('Pro');
  await getButton(page, 'Save customer').click();
  await expect(getHeading(page, 'Hooli')).toBeVisible();
  await getLink(page, 'Customers').click();
  await expect(getRows(page).filter({ hasText: 'Hooli' })).toContainText('$100');
});

test('Add a note', async ({ page }) => {
  const notes = getRegion(page, 'Notes').getByRole('listitem');
  await createCustomer(page, 'Hooli');
  await page.getByLabel('New note').fill('Call back on Monday');
  await getButton(page, 'Add note').click();
  await expect(notes.filter({ hasText: 'Call back on Monday' })).toBeVisible();
  await expect(page.getByLabel('New note')).toHaveValue('');
  await page.reload();
  await expect(notes).toHaveCount(1);
});

test('An archived customer cannot be invoiced', async ({ page }) => {
  await openCustomer(page, 'Globex');
  await getButton(page, 'Archive').click();
  await expect(getToasts(page)).toContainText('Customer archived');
  await expect(getButton(page, 'Send invoice')).toBeDisabled();
});

test('Deleting a customer asks first', async ({ page }) => {
  const dialog = page.getByRole('dialog', { name: 'Delete this customer?' });
  await createCustomer(page, 'Hooli');
  await getButton(page, 'Delete').click();
  await expect(dialog).toBeVisible();
  await getButton(page, 'Keep').click();
  await expect(dialog).toBeHidden();
  await getButton(page, 'Delete').click();
  await getButton(page, 'Delete for good').click();
  await expect(page).toHaveURL('/customers');
  await expect(getToasts(page)).toContainText('Customer deleted');
  await expect(getRows(page).filter({ hasText: 'Acme Corp' })).toBeVisible();
  await expect(page.getByText('Hooli')).toHaveCount(0);
});
