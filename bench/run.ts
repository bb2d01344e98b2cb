// Usage: npm run bench -- [NAME…] [--quick] [--runs N] [--list]
// Every other .ts file in this directory is a benchmark, described by its first line. Flags are forwarded to it.
import { spawnSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/** These benchmarks take many minutes, so they run only if specified as a NAME argument. */
const SLOW_BENCHMARKS = ['determinism', 'flakiness', 'verdicts'];

const getBenchmarkPath = (name: string): string => join(import.meta.dirname, `${name}.ts`);
const readDescription = (name: string): string =>
  readFileSync(getBenchmarkPath(name), 'utf8').match(/^\/\/ (.*)/)?.[1] ?? '';

const allNames = globSync('*.ts', { cwd: import.meta.dirname, exclude: ['run.ts'] })
  .map((file) => basename(file, '.ts'))
  .sort();
const args = process.argv.slice(2);
const firstFlagIndex = args.findIndex((arg) => arg.startsWith('-'));
const requestedNames = firstFlagIndex < 0 ? args : args.slice(0, firstFlagIndex);
const flags = args.slice(requestedNames.length);

const unknownNames = requestedNames.filter((name) => !allNames.includes(name));
if (unknownNames.length > 0 || flags.includes('--list')) {
  if (unknownNames.length > 0) console.error(`Unknown benchmark: ${unknownNames.join(', ')}. Available benchmarks:`);
  for (const name of allNames) console.log(`${name.padEnd(12)} ${readDescription(name)}`);
  process.exit(unknownNames.length > 0 ? 2 : 0);
}

const defaultNames = allNames.filter((name) => !SLOW_BENCHMARKS.includes(name));
for (const name of requestedNames.length > 0 ? requestedNames : defaultNames) {
  console.log(`\n${name}: ${readDescription(name)}`);
  const { status } = spawnSync(process.execPath, [getBenchmarkPath(name), ...flags], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
