import type { Reporter } from '@playwright/test/reporter';
import { findActiveProject } from '../../config/active-project.ts';
import { getRunConfig } from '../../config/run-config.ts';
import { EXIT_CODES } from '../../shared/diagnostics.ts';
import { runChecksBeforeServers } from './preflight.ts';
import { sendRunStage } from './process-messages.ts';
import { stopFormattingErrors } from './startup-errors.ts';

// Only a run with `--plan` may load a model provider.
const providers = getRunConfig().plan ? await import('../../agent/providers/index.ts') : undefined;

/**
 * A reporter with no output, used as a hook for preflight checks. Playwright creates reporters after it loads the
 * configuration and before it starts a web server, and has no other extension point there.
 */
export default class PreflightReporter implements Reporter {
  constructor() {
    const project = findActiveProject();
    if (!project) {
      sendRunStage({ stage: 'plain-config' });
      process.exit(EXIT_CODES.usage);
    }
    runChecksBeforeServers(project, providers?.createProvider);
    stopFormattingErrors();
  }

  printsToStdio(): boolean {
    return false;
  }
}
