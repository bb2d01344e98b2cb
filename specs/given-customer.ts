import { defineStep, z } from 'cortex-test';

/** A verb of this project's own, listed in playwright.config.ts. It is validated and reported as the built-in ones are. */
export const givenCustomer = defineStep({
  verb: 'givenCustomer',
  description: 'Creates a customer through the API and opens its page.',
  argument: z.string().min(1),
  options: { seats: z.coerce.number().int().min(1).default(1) },
  async run({ run }, name, { seats }) {
    const body = { name, email: 'sales@hooli.example', seats: String(seats) };
    await run([
      { verb: 'request', argument: 'POST /api/customers', options: { body, as: 'customer' } },
      { verb: 'open', argument: '/customers/${customer.id}', options: {} },
    ]);
  },
});
