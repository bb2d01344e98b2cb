import type { ElementHandle, Locator, Page } from '@playwright/test';
import type { Manifest } from '../external-formats/ai-operable-manifest.ts';
import type { Failure } from '../shared/failure.ts';
import type { Provider } from '../shared/language-model.ts';

/** Visualizes the running steps in a headed browser. */
export interface Presenter {
  narrate(page: Page, text: string): Promise<void>;
  /** Highlights `element`. Called before each click. */
  highlight(element: ElementHandle<Element>): Promise<void>;
}

export interface ScreenshotComparisonRequest {
  name: string;
  subject: Page | Locator;
  masks: Locator[];
  timeoutMs: number;
  /** Identifies the step within its test. */
  stepLocation: string;
}

export interface ScreenshotComparison {
  failure?: Failure;
  warning?: string;
  /** Deletes the images that the comparison wrote, and restores the baseline. */
  discardImages(): void;
}

/**
 * Optional services for user prompts, model calls and presentation. Without them, a PageDriver never prompts the user
 * or calls a model.
 */
export interface RunServices {
  /** Prompts the user to confirm the action. Resolves to true if the user accepts. */
  confirmAction?(actionDescription: string): Promise<boolean>;
  /** Resolves to true when the user has performed the action in the browser, or to false if the user declines. */
  handOffAction?(actionDescription: string): Promise<boolean>;
  /** Loads the model provider. Defined only if model calls are enabled. */
  loadProvider?(): Promise<Provider>;
  /** Compares a screenshot with its baseline. Defined only in a test. */
  compareScreenshot?(request: ScreenshotComparisonRequest): Promise<ScreenshotComparison>;
  /** Overrides the manifest from the configuration. */
  manifest?: Manifest;
  /** Calls `runOperation` without sending its API calls to Playwright's reporters. */
  runUnreported?<Result>(runOperation: () => Result): Result;
  /** True if Playwright records a trace, which captures page snapshots only for reported API calls. */
  isTraced?: boolean;
  /** True if the browser has a visible window. */
  isHeaded?: boolean;
  /** Null disables the presenter, even in a headed browser. */
  presenter?: Presenter | null;
}

/** Creates the confirmation and handoff services from the yes/no prompt `promptUser`. Handoff requires `isHeaded`. */
export function createUserPromptServices(
  promptUser: (question: string) => Promise<boolean>,
  isHeaded: boolean,
): RunServices {
  return {
    confirmAction: (actionDescription) => promptUser(`${actionDescription} is marked as dangerous. Run it?`),
    handOffAction: isHeaded
      ? (actionDescription) =>
          promptUser(`Perform ${actionDescription} manually in the browser. Is the action complete?`)
      : undefined,
  };
}
