import { test } from 'cortex-test';

for (const name of ['Ada', 'Alan', 'Grace', 'Edsger']) {
  test(`Place an order for ${name}`, async ({ cortex }) => {
    await cortex.open('/');
    await cortex.expectScreen('Orders');
    await cortex.executeAction('New order');
    await cortex.expectScreen('Contact');
    await cortex.fillForm({ Name: name, Email: 'buyer@example.com', Phone: '555-0100', Company: 'Acme' });
    await cortex.executeAction('Next');
    await cortex.expectScreen('Address');
    await cortex.fillForm({ Street: 'Storgata 1', City: 'Oslo', Postcode: '0155', Country: 'Norway' });
    await cortex.executeAction('Next');
    await cortex.expectScreen('Goods');
    await cortex.fillForm({ Product: 'Lamp', Quantity: '3', Reference: 'PO-17', 'Gift wrap': true });
    await cortex.executeAction('Next');
    await cortex.expectScreen('Review');
    await cortex.expectText('Storgata 1, Oslo, 0155, Norway');
    await cortex.executeAction('Place order');
    await cortex.assertSuccess([{ 'toast.contains': 'Order placed' }]);
    await cortex.expectText(`3 × Lamp for ${name}`);
    await cortex.executeAction('Dismiss');
    await cortex.expectNoText('Order placed');
  });
}
