// `toHaveScreenshot` takes no path. It reads `pathTemplate` from the configuration's own object at each call.
import type { CortexConfig, ProjectConfig } from '../../config/project.ts';

let baselinePathOverride: string | undefined;

/** Returns the `expect` option of a scenario project. It has the user's `pathTemplate`, unless that is overridden. */
export function createScenarioExpectOptions(config: CortexConfig, leafProject: ProjectConfig): ProjectConfig['expect'] {
  const expectOptions = leafProject.expect ?? config.expect;
  const toHaveScreenshot = {
    ...expectOptions?.toHaveScreenshot,
    get pathTemplate(): string | undefined {
      return baselinePathOverride ?? expectOptions?.toHaveScreenshot?.pathTemplate;
    },
  };
  return { ...expectOptions, toHaveScreenshot };
}

/** Makes `toHaveScreenshot` in a scenario project use the baseline at `path`, until the result is disposed. */
export function overrideBaselinePath(path: string): Disposable {
  baselinePathOverride = path;
  return {
    [Symbol.dispose]() {
      baselinePathOverride = undefined;
    },
  };
}
