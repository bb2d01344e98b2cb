import type { Reporter, TestCase, TestResult, TestStep } from '@playwright/test/reporter';
import type { Secrets } from '../../shared/secrets.ts';
import { createRunSecrets } from '../run-secrets.ts';

/**
 * Redacts secrets from the steps of direct Playwright calls, whose titles contain URLs and input text, before
 * subsequent reporters read them. Calls made by cortex-test steps are handled in `step-reporting.ts`.
 */
export default class StepRedactionReporter implements Reporter {
  private secrets?: Secrets;

  printsToStdio(): boolean {
    return false;
  }

  onBegin(): void {
    this.secrets = createRunSecrets();
  }

  onStepBegin(_test: TestCase, _result: TestResult, step: TestStep): void {
    if (!this.secrets || this.secrets.isEmpty) return;
    const { title, subtitle, params } = step;
    Object.assign(step, this.secrets.redactData({ title, subtitle, params }));
  }

  onStepEnd(_test: TestCase, _result: TestResult, step: TestStep): void {
    if (step.error && this.secrets && !this.secrets.isEmpty) step.error = this.secrets.redactData(step.error);
  }
}
