// Helpers for the hand-written equivalents of specs/*.yaml, which use the same steps and Playwright's recommended locators.
import { expect, type Locator, type Page } from '@playwright/test';

export const getButton = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true });
export const getLink = (page: Page, name: string): Locator => page.getByRole('link', { name, exact: true });
export const getHeading = (page: Page, name: string): Locator => page.getByRole('heading', { name, exact: true });
export const getRegion = (page: Page, name: string): Locator => page.getByRole('region', { name });
export const getToasts = (page: Page): Locator => page.getByRole('status');
export const getRows = (page: Page): Locator => page.getByRole('row').filter({ has: page.getByRole('cell') });

export async function signIn(page: Page): Promise<void> {
  await page.goto('/login');
  await page.getByLabel('Email').fill('dana@example.com');
  await page.getByLabel('Password').fill(process.env.CRM_PASSWORD as string);
  await getButton(page, 'Sign in').click();
  await expect(page).toHaveURL('/customers');
}

export async function openCustomer(page: Page, company: string): Promise<void> {
  await page.goto('/customers');
  await getLink(page, company).click();
  await expect(getHeading(page, company)).toBeVisible();
}

export async function createCustomer(page: Page, name: string, seats = 1): Promise<void> {
  const data = { name, email: 'sales@hooli.example', seats: String(seats) };
  const response = await page.request.post('/api/customers', { data });
  await expect(response).toBeOK();
  await page.goto(`/customers/${(await response.json()).id}`);
}
