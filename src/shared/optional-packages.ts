// Optional peer dependencies are loaded only by the feature that needs them.
import { createRequire } from 'node:module';
import { EnvironmentError } from './diagnostics.ts';

const FEATURE_BY_PACKAGE = {
  '@anthropic-ai/sdk': 'The model provider',
  openai: 'The model provider',
  'axe-core': 'expectAccessible',
};

export type OptionalPackageName = keyof typeof FEATURE_BY_PACKAGE;

const requireModule = createRequire(import.meta.url);

/** Returns the entry file of `packageName`, or throws an EnvironmentError that names the install command. */
export function resolveOptionalPackage(packageName: OptionalPackageName): string {
  try {
    // A global, linked or npx copy of cortex-test is outside the project, so the working directory is searched first.
    return requireModule.resolve(packageName, { paths: [process.cwd(), import.meta.dirname] });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error;
    throw new EnvironmentError(
      `${FEATURE_BY_PACKAGE[packageName]} requires the package ${packageName}, which is not installed. Install it with: npm install --save-dev ${packageName}`,
    );
  }
}

export function loadOptionalPackage<Exports>(packageName: OptionalPackageName): Exports {
  return requireModule(resolveOptionalPackage(packageName));
}
