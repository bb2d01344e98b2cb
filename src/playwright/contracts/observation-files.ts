// Only the cortex-test reporter reads observation attachments. If it is not configured, workers write observations to
// the run's temporary directory.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestInfo } from '@playwright/test';
import { getRunConfig } from '../../config/run-config.ts';
import type { Observation } from '../../contracts/observation.ts';

const getObservationDirectory = (): string => join(getRunConfig().tempDir, 'observations');

/** Writes `observation` under `testId`, so a retry overwrites the previous attempt's file. */
export function writeObservation({ testId }: TestInfo, observation: Observation): void {
  mkdirSync(getObservationDirectory(), { recursive: true, mode: 0o700 });
  writeFileSync(join(getObservationDirectory(), `${testId}.json`), JSON.stringify(observation));
}

export function readObservations(): Observation[] {
  const directory = getObservationDirectory();
  const fileNames = existsSync(directory) ? readdirSync(directory).sort() : [];
  return fileNames.map((name) => JSON.parse(readFileSync(join(directory, name), 'utf8')));
}
