import { expect, type Page, test } from '@playwright/test';

async function selectOptions(page: Page, field: string, ...options: string[]): Promise<void> {
  await page.getByRole('combobox', { name: field }).click();
  for (const name of options) await page.getByRole('option', { name, exact: true }).click();
}

async function clickRowMenuItem(page: Page, memberName: string, menuItemName: string): Promise<void> {
  await page.getByRole('row', { name: memberName }).getByRole('button', { name: 'Actions' }).click();
  await page.getByRole('menuitem', { name: menuItemName }).click();
}

test('Create a member', async ({ page }) => {
  await page.goto('/members/new');
  await page.getByLabel('Full name').fill('Edsger Dijkstra');
  await selectOptions(page, 'Plan', 'Pro');
  await selectOptions(page, 'Country', 'Norway');
  await selectOptions(page, 'Skills', 'Design', 'Sales');
  await page.keyboard.press('Escape');
  await page.getByLabel('Yearly').check();
  await page.getByLabel('Accept terms').check();
  await page.getByRole('button', { name: 'Create member' }).click();
  await expect(page.getByRole('alert')).toContainText('Member created');
  await expect(
    page.getByText('plan=pro; country=norway; skills=design,sales; billing=yearly; terms=true;'),
  ).toBeVisible();
});

test('Edit a member', async ({ page }) => {
  await page.goto('/members');
  await clickRowMenuItem(page, 'Alan Turing', 'Edit');
  await expect(page.getByLabel('Full name')).toHaveValue('Alan Turing');
  await page.getByLabel('Full name').fill('Alan M. Turing');
  await selectOptions(page, 'Plan', 'Enterprise');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Member updated')).toBeVisible();
  await expect(page.getByRole('dialog', { name: 'Edit member' })).toBeHidden();
  await expect(page.getByRole('row', { name: 'Alan M. Turing' })).toContainText('Enterprise');
});

test('Delete a member at the second attempt', async ({ page }) => {
  await page.goto('/members');
  await clickRowMenuItem(page, 'Grace Hopper', 'Delete');
  await expect(page.getByText('Grace Hopper will lose access')).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await clickRowMenuItem(page, 'Grace Hopper', 'Delete');
  await page.getByRole('dialog', { name: 'Delete member' }).getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('Member deleted')).toBeVisible();
  await expect(page.getByRole('row').filter({ has: page.getByRole('cell') })).toHaveCount(2);
});
