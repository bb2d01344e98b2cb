import { existsSync } from 'node:fs';
import type { TestInfo } from '@playwright/test';
import type { Runner } from '../../runner/runner.ts';
import { findRunOptions, type RunOptions } from '../../shared/run-options.ts';
import type { ContractObserver, StepSource } from './contract-observer.ts';

export const observerByRunner = new WeakMap<Runner, ContractObserver>();

let cachedHasContracts: boolean | undefined;

async function hasStoredContracts({ contracts }: RunOptions): Promise<boolean> {
  cachedHasContracts ??=
    existsSync(contracts) && (await import('../../contracts/store/contract-directory.ts')).hasContracts(contracts);
  return cachedHasContracts;
}

/**
 * Returns a ContractObserver for a snapshot run or a run with stored contracts. Otherwise returns an empty array
 * without importing the observer module.
 */
export async function createContractObservers(
  runner: Runner,
  testInfo: TestInfo,
  stepSource: StepSource,
): Promise<ContractObserver[]> {
  const options = findRunOptions(testInfo.config);
  if (!options || (options.command !== 'snapshot' && !(await hasStoredContracts(options)))) return [];
  const { ContractObserver } = await import('./contract-observer.ts');
  const observer = new ContractObserver(runner, testInfo, options, stepSource);
  observerByRunner.set(runner, observer);
  return [observer];
}
