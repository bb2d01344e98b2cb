import { lock } from 'proper-lockfile';

/** Calls `runOperation` under an exclusive cross-process lock on `path`, which need not exist. */
export async function runWithFileLock<Result>(path: string, runOperation: () => Promise<Result>): Promise<Result> {
  const retries = { retries: 3000, factor: 1.2, minTimeout: 20, maxTimeout: 200 };
  const releaseLock = await lock(path, { realpath: false, retries, onCompromised: () => {} });
  try {
    return await runOperation();
  } finally {
    await releaseLock();
  }
}
