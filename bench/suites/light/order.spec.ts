import { expect, test } from '@playwright/test';

for (const name of ['Ada', 'Alan', 'Grace', 'Edsger']) {
  test(`Place an order for ${name}`, async ({ page }) => {
    const clickButton = (label: string) => page.getByRole('button', { name: label }).click();
    const expectHeading = (title: string) => expect(page.getByRole('heading', { name: title })).toBeVisible();
    await page.goto('/');
    await expectHeading('Orders');
    await clickButton('New order');
    await expectHeading('Contact');
    await page.getByLabel('Name').fill(name);
    await page.getByLabel('Email').fill('buyer@example.com');
    await page.getByLabel('Phone').fill('555-0100');
    await page.getByLabel('Company').fill('Acme');
    await clickButton('Next');
    await expectHeading('Address');
    await page.getByLabel('Street').fill('Storgata 1');
    await page.getByLabel('City').fill('Oslo');
    await page.getByLabel('Postcode').fill('0155');
    await page.getByLabel('Country').selectOption('Norway');
    await clickButton('Next');
    await expectHeading('Goods');
    await page.getByLabel('Product').fill('Lamp');
    await page.getByLabel('Quantity').fill('3');
    await page.getByLabel('Reference').fill('PO-17');
    await page.getByLabel('Gift wrap').check();
    await clickButton('Next');
    await expectHeading('Review');
    await expect(page.getByText('Storgata 1, Oslo, 0155, Norway')).toBeVisible();
    await clickButton('Place order');
    await expect(page.getByRole('status')).toContainText('Order placed');
    await expect(page.getByText(`3 × Lamp for ${name}`)).toBeVisible();
    await clickButton('Dismiss');
    await expect(page.getByText('Order placed')).toBeHidden();
  });
}
