import * as z from 'zod';
import type { PageDriver } from '../driver/page-driver.ts';
import { StepFailure } from '../shared/failure.ts';

/** Unlike `textSchema`, it keeps a number, which must not be read again in the page's locale. */
export const scalarSchema = z.union([z.string(), z.number(), z.boolean(), z.null()], 'Expected text or a number');

/** The result of each comparison or pattern would tell a model something about the secret. */
export function assertValueIsInspectable(value: unknown, { agentRestrictions, secrets }: PageDriver): void {
  if (agentRestrictions && secrets.containsSecret(String(value)))
    throw new StepFailure({ kind: 'policy-denied', message: 'A model cannot inspect a value that contains a secret' });
}
