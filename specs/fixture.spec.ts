// The same verbs from TypeScript, beside Playwright's own `page`.
import { expect, test } from 'cortex-test';

test('Every required field of a customer is enforced', async ({ cortex, page }) => {
  await cortex.request('POST /api/session', {
    body: { email: 'dana@example.com', password: process.env.CRM_PASSWORD },
  });
  await cortex.open('/customers/new');
  await cortex.expectScreen('customer-new');

  const form = await cortex.getFormSchema('customer-form');
  const required = form?.fields.filter((field) => field.required).map((field) => field.id) ?? [];
  expect(required).toEqual(['name', 'email']);

  await cortex.executeAction('save-customer', { outcome: 'error' });
  for (const field of required) await cortex.expectField(field, { error: true });

  await cortex.fillForm({ name: 'Hooli', email: 'sales@hooli.example' });
  const saved = await cortex.executeAction('save-customer', { outcome: 'success' });
  expect(saved).toMatchObject({ actionId: 'save-customer', result: 'success', message: 'Customer created' });
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Hooli');
});
