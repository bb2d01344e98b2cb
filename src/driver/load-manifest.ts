import { type Manifest, manifestSchema } from '../external-formats/ai-operable-manifest.ts';
import { UsageError } from '../shared/diagnostics.ts';
import { readTextFile } from '../shared/read-file.ts';
import type { Settings } from '../shared/settings.ts';
import { validateValue } from '../shared/validate.ts';
import type { RunServices } from './run-services.ts';

/** The settings and services of a PageDriver or a project. */
export interface SettingsSource {
  settings: Settings;
  services?: RunServices;
}

const manifestCache = new Map<string, Manifest>();

/** Returns `services.manifest` if set, else the cached content of the file `settings.manifest`. */
export function loadManifest({ services, settings: { manifest: file } }: SettingsSource): Manifest | undefined {
  if (services?.manifest || !file) return services?.manifest;
  if (!manifestCache.has(file)) manifestCache.set(file, readManifest(file));
  return manifestCache.get(file);
}

function readManifest(file: string): Manifest {
  const text = readTextFile(file);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new UsageError({ message: `The manifest ${file} is not valid JSON: ${(error as Error).message}` });
  }
  const { data, issues } = validateValue(manifestSchema, json);
  if (data) return data;
  throw new UsageError(
    ...issues.map(({ path, message }) => ({ message: `In the manifest ${file}, at /${path.join('/')}: ${message}` })),
  );
}
