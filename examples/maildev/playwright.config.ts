import { defineConfig } from 'cortex-test';

const port = Number(process.env.PORT ?? 4330);
const baseURL = `http://127.0.0.1:${port}`;

export default defineConfig({
  testDir: 'specs',
  // MailDev has one inbox, and every open page follows it.
  workers: 1,
  webServer: { command: 'node server.mjs', url: `${baseURL}/healthz`, reuseExistingServer: true },
  use: { baseURL, cortexOptions: { vars: { sender: `http://127.0.0.1:${port + 1}` } } },
});
