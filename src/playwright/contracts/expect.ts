import { expect as baseExpect } from '@playwright/test';
import type { Cortex } from '../cortex.ts';

export const expect = baseExpect.extend({
  /**
   * Fails if the current screen's drift from its contract reaches `--fail-on`. A snapshot run records the screen
   * instead.
   */
  async toMatchContract(cortex: Cortex) {
    if (this.isNot) throw new Error('toMatchContract cannot be negated');
    const mismatchMessage = await (await import('./match-contract.ts')).findContractMismatch(cortex);
    return { name: 'toMatchContract', pass: mismatchMessage === undefined, message: () => mismatchMessage ?? '' };
  },
});
