import { randomUUID } from 'node:crypto';
import { expect, test } from '@playwright/test';
import { getButton, getHeading, getLink, getToasts } from './helpers';

const REFUSED = [
  ['no name', '', 'sales@hooli.example', 'Company name', 'Enter a company name'],
  ['a malformed email', 'Hooli', 'sales.hooli.example', 'Email', 'Enter a valid email address'],
  ['an email that is taken', 'Hooli', 'hello@globex.example', 'Email', 'Another customer has this email address'],
] as const;

test('Create a customer', async ({ page }) => {
  const company = `Hooli ${randomUUID().slice(0, 8)}`;
  await page.goto('/customers');
  await getLink(page, 'New customer').click();
  await page.getByLabel('Company name').fill(company);
  await page.getByLabel('Email').fill('sales@hooli.example');
  await page.getByLabel('Phone').fill('555-0142');
  await page.getByLabel('Plan').selectOption('Enterprise');
  await page.getByLabel('Seats').fill('25');
  await page.getByLabel('Renewal date').fill('2031-01-15');
  await page.getByLabel('Yearly').check();
  await page.getByLabel('Send the newsletter').check();
  await getButton(page, 'Save customer').click();
  await expect(page).toHaveURL(/\/customers\/\d+$/);
  await expect(getToasts(page)).toContainText('Customer created');
  const { pathname } = new URL(page.url());
  for (const text of [
    'sales@hooli.example',
    '555-0142',
    'Enterprise, 25 seats',
    '2031-01-15',
    'Yearly',
    'Subscribed',
  ]) {
    await expect(page.getByText(text)).toBeVisible();
  }
  await getLink(page, 'Customers').click();
  await expect(getLink(page, company)).toHaveAttribute('href', pathname);
});

for (const [problem, company, email, field, message] of REFUSED) {
  test(`A customer with ${problem} is refused`, async ({ page }) => {
    await page.goto('/customers/new');
    await page.getByLabel('Company name').fill(company);
    await page.getByLabel('Email').fill(email);
    await getButton(page, 'Save customer').click();
    await expect(page.getByLabel(field)).toHaveAccessibleDescription(message);
    await expect(getHeading(page, 'New customer')).toBeVisible();
  });
}

test('A failed save is reported and keeps what was typed', async ({ page }) => {
  const json = { message: 'The service is down for maintenance' };
  await page.route('/api/customers', (route) => route.fulfill({ status: 503, json }));
  await page.goto('/customers/new');
  await page.getByLabel('Company name').fill('Hooli');
  await page.getByLabel('Email').fill('sales@hooli.example');
  await getButton(page, 'Save customer').click();
  await expect(getToasts(page)).toContainText('down for maintenance');
  await expect(page.getByLabel('Company name')).toHaveValue('Hooli');
  await expect(getButton(page, 'Save customer')).toBeEnabled();
});
