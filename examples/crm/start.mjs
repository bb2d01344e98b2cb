// Serves the example app until it is stopped. README.md lists the switches.
import { readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { startCrm } from './launch.mjs';

const VARIANTS = readdirSync(join(import.meta.dirname, 'variants')).map((file) => parse(file).name);

function setting(name, pattern, expected) {
  const value = process.env[name] || undefined;
  if (value === undefined || pattern.test(value)) return value;
  console.error(`${name} must be ${expected}, not "${value}".`);
  process.exit(2);
}

const variant = setting('CRM_VARIANT', new RegExp(`^(${VARIANTS.join('|')})$`), VARIANTS.join(' or '));
const [least = 0, most = least] = setting('CRM_LATENCY', /^\d+(-\d+)?$/, 'like 50 or 0-300')?.split('-') ?? [];
const { url } = await startCrm({
  port: Number(setting('CRM_PORT', /^\d+$/, 'a number') ?? 4310),
  seed: Number(setting('CRM_SEED', /^\d+$/, 'a number') ?? 1),
  latency: [Number(least), Number(most)],
  failing: setting('CRM_FAILING', /^[01]$/, '0 or 1') === '1',
  patches: variant ? (await import(`./variants/${variant}.mjs`)).default : [],
});
console.log(`The example app is at ${url}`);
