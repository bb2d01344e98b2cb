import { defineConfig } from 'cortex-test';
import { givenCustomer } from './specs/given-customer';

// The example's password is no real secret. Yours belongs in the environment, or in a .env file kept out of git.
process.env.CRM_PASSWORD ??= 'tulip-harbor-42';

const baseURL = `http://127.0.0.1:${process.env.CRM_PORT ?? 4310}`;

export default defineConfig({
  testDir: 'specs',
  fullyParallel: true,
  webServer: { command: 'node examples/crm/start.mjs', url: baseURL },
  use: { baseURL, cortexOptions: { steps: [givenCustomer] } },
});
