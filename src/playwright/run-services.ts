import type { TestInfo } from '@playwright/test';
import { getRunConfig, type RunConfig } from '../config/run-config.ts';
import type { RunContext } from '../driver/run-context.ts';
import { createUserPromptServices, type RunServices } from '../driver/run-services.ts';
import type { Provider } from '../shared/language-model.ts';

type ProviderContext = Pick<RunContext, 'settings' | 'secrets'>;

/** Calls `runOperation` without counting its duration against the test timeout. */
type UntimedRunner = <Result>(runOperation: () => Promise<Result>) => Promise<Result>;

/**
 * Creates the user prompts (if the run has a terminal) and the model provider (with `--plan`). `title` prefixes each
 * prompt.
 */
export function createRunServices(
  { settings, secrets }: ProviderContext,
  runConfig: RunConfig,
  title: string,
  runUntimed: UntimedRunner = (runOperation) => runOperation(),
): RunServices {
  const { hasTerminal, headed: isHeaded, plan, tempDir } = runConfig;
  const promptUser = (question: string): Promise<boolean> =>
    runUntimed(async () =>
      (await import('./terminal-prompt.ts')).promptForConfirmation(`${title}: ${question}`, tempDir),
    );
  const loadProvider = async (): Promise<Provider> => {
    const provider = (await import('../agent/providers/index.ts')).createProvider(settings, runConfig, secrets);
    return { complete: (modelRequest) => runUntimed(() => provider.complete(modelRequest)) };
  };
  return {
    isHeaded: isHeaded,
    ...(hasTerminal && createUserPromptServices(promptUser, isHeaded)),
    loadProvider: plan ? loadProvider : undefined,
  };
}

export function createTestRunServices(providerContext: ProviderContext, testInfo: TestInfo): RunServices {
  const runConfig = getRunConfig();
  const isHeaded = runConfig.headed || testInfo.project.use.headless === false;
  return createRunServices(
    providerContext,
    { ...runConfig, headed: isHeaded },
    testInfo.title,
    async (runOperation) => {
      const [timeoutMs, startTimeMs] = [testInfo.timeout, performance.now()];
      testInfo.setTimeout(0);
      try {
        return await runOperation();
      } finally {
        testInfo.setTimeout(timeoutMs && Math.ceil(timeoutMs + performance.now() - startTimeMs));
      }
    },
  );
}
