import { randomBytes } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'dotenv';
import type { Diagnostic } from '../shared/diagnostics.ts';
import { readTextFile } from '../shared/read-file.ts';
import { formatSuggestion } from '../shared/suggest.ts';
import type { Variables } from '../shared/variables.ts';
import { type EnvironmentConsumer, getEnvironmentVariableNames, type Scenario } from './scenario.ts';

export type Environment = Record<string, string | undefined>;

/**
 * Returns the variables of `.env` in `rootDir`, overridden by `process.env`. Does not modify `process.env`, which other
 * tests share.
 */
export function readEnvironment(rootDir: string): Environment {
  const file = join(rootDir, '.env');
  // A directory named `.env` is a Python virtual environment.
  const isFile = statSync(file, { throwIfNoEntry: false })?.isFile();
  // `util.parseEnv` is not used, because it parses the next line as the value of `NAME= ` and terminates a value at an
  // inner quote.
  return { ...(isFile ? parse(readTextFile(file)) : {}), ...process.env };
}

export function findMissingEnvironmentVariables(
  { environment: references }: Pick<Scenario, 'environment'>,
  environment: Environment,
): Diagnostic[] {
  return references.flatMap(({ reference, position }) => {
    const [kind, name = ''] = reference.split('.');
    const value = environment[name];
    // CI systems pass an unavailable secret as an empty string.
    if (kind === 'secret' ? value : value !== undefined) return [];
    const similarNames = Object.keys(environment).filter(
      (variableName) => variableName.slice(0, 3).toLowerCase() === name.slice(0, 3).toLowerCase(),
    );
    const suggestion = value === undefined ? formatSuggestion(name, similarNames) : undefined;
    const hint = `Set ${name} in the environment or in a .env file. ${suggestion ?? ''}`.trim();
    return { message: `\${${reference}} is ${value === undefined ? 'not set' : 'empty'}`, hint, position };
  });
}

/**
 * Creates the `env`, `secret` and `unique` variables. Only environment variables that `scenario` references are
 * included, so a generated plan cannot read others.
 */
export function createBuiltInVariables(scenario: EnvironmentConsumer, environment: Environment): Variables {
  const getEnvironmentValues = (kind: 'env' | 'secret'): Environment =>
    Object.fromEntries(getEnvironmentVariableNames(scenario, kind).map((name) => [name, environment[name]]));
  // The ID is alphanumeric with a leading letter, so that it is valid in a user name or an email address.
  const uniqueId = `u${randomBytes(6).readUIntBE(0, 6).toString(36).padStart(10, '0')}`;
  return new Map(
    Object.entries({ env: getEnvironmentValues('env'), secret: getEnvironmentValues('secret'), unique: uniqueId }),
  );
}
