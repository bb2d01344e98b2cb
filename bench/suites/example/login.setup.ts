import { request } from '@playwright/test';

/** Logs in through the API and saves the storage state, the fastest method in Playwright's documentation. */
export default async function saveLoginState(): Promise<void> {
  const apiContext = await request.newContext({ baseURL: process.env.BENCH_URL });
  await apiContext.post('/api/session', { data: { email: 'dana@example.com', password: process.env.CRM_PASSWORD } });
  await apiContext.storageState({ path: 'login.json' });
}
