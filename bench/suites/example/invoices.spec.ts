import { expect, test } from '@playwright/test';
import { getButton, getRegion, openCustomer } from './helpers';

for (const [company, amount] of Object.entries({ 'Acme Corp': '$300', Initech: '$27' })) {
  test(`Send two invoices to ${company}`, async ({ page }) => {
    const invoices = getRegion(page, 'Invoices').getByRole('listitem');
    await openCustomer(page, company);
    if (await getRegion(page, 'Details').getByText('Archived').isVisible()) await getButton(page, 'Restore').click();
    for (const count of [1, 2]) {
      await getButton(page, 'Send invoice').click();
      await expect(invoices).toHaveCount(count);
    }
    await expect(invoices.filter({ hasText: amount })).toHaveCount(2);
  });
}
