import type { Manifest } from '../../external-formats/ai-operable-manifest.ts';
import { type PageContract, walkNodes } from '../../model/page-contract.ts';
import type { Step } from '../../runner/step-definition.ts';
import { type FailureKind, StepFailure } from '../../shared/failure.ts';
import type { Provider } from '../../shared/language-model.ts';
import { formatCount, normalizeWhitespace, quoteText, truncateText } from '../../shared/text.ts';
import { stringifyValue } from '../../shared/variables.ts';
import { RedactedPageView } from '../redacted-page-view.ts';
import { blockCrossOriginNavigation, precheckAction } from '../restrictions.ts';
import { Conversation } from './conversation.ts';
import { evaluateGoal, type GoalProgress, type PlanFailure } from './goal-progress.ts';
import { createPlanFailure, type Plan } from './plan-schema.ts';
import { convertPlanStep, interpolatePlanSteps, parameterizePlanSteps, serializeStep } from './plan-steps.ts';
import { buildRetryFeedback, buildSystemPrompt, wrapUntrustedText } from './prompt.ts';
import { countRepeatedSteps } from './repeated-steps.ts';
import { listPlanTargets, validatePlan } from './validate-plan.ts';

const MAX_DENIED_ACTION_COUNT = 30;
const POLICY_FAILURE_KINDS: FailureKind[] = ['policy-denied', 'confirmation-required', 'handoff-required'];
/** Matches the names of variables whose values are never sent to a model. */
const SENSITIVE_VARIABLE_PATTERN = /^(secret|env)\.|pass(word|phrase|code|wd)|secret|token|key$/i;

export interface PlannerOptions {
  /** The goal text, without variable interpolation. */
  goal: string;
  progress: GoalProgress;
  provider: Provider;
  manifest: Manifest;
  /** Throws `signal-missing` if the goal's success signals did not occur. */
  verifyGoal?(): Promise<void>;
  /** Adds `line` to the goal step's notes in the report. */
  addNote(line: string): void;
  onNarrate?(text: string): void;
  attempts?: number;
  signal?: AbortSignal;
}

/** Requests, validates and runs plans until the goal is reached or the attempt, step or token limit is exceeded. */
export class Planner {
  attemptCount = 1;
  readonly conversation: Conversation;
  private readonly pageView: RedactedPageView;
  /** The index in `progress.completedSteps` at which the most recently executed plan began. */
  private lastPlanStartIndex = 0;

  constructor(private readonly options: PlannerOptions) {
    this.pageView = new RedactedPageView(options.progress.driver);
    this.conversation = new Conversation(
      options.provider,
      this.pageView.redactData(buildSystemPrompt(options.manifest)),
    );
  }

  /** `failure` is the reason that previously executed steps, such as those of a stale plan, did not reach the goal. */
  async runPlanningLoop(failure?: PlanFailure): Promise<void> {
    const { progress, addNote } = this.options;
    const unblockNavigation = await blockCrossOriginNavigation(progress.driver);
    try {
      await this.runAttempts(failure);
    } finally {
      await unblockNavigation();
      addNote(`${formatCount(this.attemptCount, 'attempt')}, ${this.conversation.usageSummary}`);
    }
  }

  private async runAttempts(initialFailure?: PlanFailure): Promise<void> {
    const { progress, addNote } = this.options;
    const { attempts: maxAttemptCount, tokens: maxTokenCount } = progress.driver.settings.planner;
    let policyFailure: PlanFailure | undefined;
    for (let failure = initialFailure; ;) {
      const message = await this.buildUserMessage(failure);
      if (this.conversation.estimateTotalTokens(message) > maxTokenCount)
        throw createPlanFailure(
          `The goal was not reached within ${maxTokenCount} tokens`,
          'Split the goal, or raise `planner.tokens`.',
        );
      const result = await this.requestAndRunPlan(message, failure !== undefined);
      if (result === 'completed') return;
      failure = result === 'continue' ? undefined : result;
      if (!failure) continue;
      addNote(`Attempt ${this.attemptCount} failed: ${failure.message}`);
      if (POLICY_FAILURE_KINDS.includes(failure.kind)) policyFailure = failure;
      if (this.attemptCount >= (this.options.attempts ?? maxAttemptCount)) {
        const message = `The goal was not reached in ${formatCount(this.attemptCount, 'attempt')}. ${failure.message}`;
        throw new StepFailure(policyFailure ?? { ...failure, kind: 'plan-failed', message });
      }
      this.attemptCount++;
    }
  }

  private async buildUserMessage(failure?: PlanFailure): Promise<string> {
    const { goal, progress } = this.options;
    const { pageView } = this;
    const pageText = await pageView.describePage();
    const variableLines = [...progress.variables].map(([name, value]) => {
      const isSensitive = SENSITIVE_VARIABLE_PATTERN.test(name) || pageView.containsSecret(stringifyValue(value));
      return `\${${name}} is ${isSensitive ? 'withheld' : quoteText(truncateText(stringifyValue(value), 200))}`;
    });
    return [
      ...(this.conversation.callCount === 0 ? [`Goal: ${pageView.redactData(goal)}`, ...variableLines] : []),
      ...(failure
        ? [
            buildRetryFeedback(
              pageView.redactData({ ...failure, reason: failure.message, done: progress.steps.map(serializeStep) }),
            ),
          ]
        : []),
      ...(!failure && this.conversation.callCount > 0 ? ['Those steps are done.'] : []),
      wrapUntrustedText(pageText + this.formatDeniedActions()),
    ].join('\n');
  }

  /** Returns a line that lists the current page's actions that the policy would reject, or an empty string. */
  private formatDeniedActions(): string {
    const { nodes, screen } = this.pageView.pageContracts.at(-1) as PageContract;
    const { driver } = this.options.progress;
    const actionNames = [...walkNodes(nodes)].flatMap(([node]) =>
      node.kind === 'action' && precheckAction(driver, node, screen) ? listPlanTargets(node).slice(0, 1) : [],
    );
    const listedNames = this.pageView.redactData([...new Set(actionNames)]).slice(0, MAX_DENIED_ACTION_COUNT);
    return listedNames.length > 0 ? `\nnot allowed: ${listedNames.map(quoteText).join(', ')}` : '';
  }

  private async requestAndRunPlan(message: string, isRetry: boolean): Promise<PlanFailure | 'continue' | 'completed'> {
    const { progress, signal } = this.options;
    let plan: Plan;
    let steps: Step[];
    try {
      plan = await this.conversation.requestPlan(message, signal);
      await this.reportNarration(plan.narration);
      steps = this.prepareSteps(plan, isRetry);
    } catch (error) {
      if (!(error instanceof StepFailure)) throw error;
      return error.failure;
    }
    this.lastPlanStartIndex = progress.completedSteps.length;
    const failure = await progress.executeSteps(steps);
    if (failure) return failure;
    return plan.more && steps.length > 0
      ? 'continue'
      : ((await evaluateGoal(progress.driver, this.options.verifyGoal)) ?? 'completed');
  }

  /**
   * Validates the plan and returns the steps to run. Throws if any step is invalid, so that no part of an invalid plan
   * runs.
   */
  private prepareSteps({ steps, narration, more: hasMoreSteps }: Plan, isRetry: boolean): Step[] {
    const { progress, manifest, verifyGoal } = this.options;
    const { driver, variables, completedSteps } = progress;
    // After `more: true`, a model may return no steps because the goal is reached, which `verifyGoal` then checks.
    if (steps.length === 0 && verifyGoal && completedSteps.length > 0 && !isRetry) return [];
    if (
      steps.length === 0 ||
      (!hasMoreSteps && completedSteps.length === 0 && steps.every(({ type }) => type === 'wait'))
    )
      throw createPlanFailure(`The plan is empty${narration && `: ${quoteText(truncateText(narration, 300))}`}`);
    const maxStepCount = driver.settings.planner.steps;
    if (steps.length > maxStepCount) throw createPlanFailure(`The plan has over ${maxStepCount} steps`);
    const interpolatedSteps = interpolatePlanSteps(steps, variables);
    const convertedSteps = parameterizePlanSteps(steps, variables).map((step) => convertPlanStep(step, manifest));
    const skippedCount = isRetry ? countRepeatedSteps(convertedSteps, progress, this.lastPlanStartIndex) : 0;
    if (completedSteps.length + convertedSteps.length - skippedCount > maxStepCount)
      throw createPlanFailure(`Including the completed steps, the plan has over ${maxStepCount} steps`);
    validatePlan(interpolatedSteps.slice(skippedCount), {
      manifest,
      pages: this.pageView.pageContracts,
      precheckAction: (action, screen) => precheckAction(driver, action, screen),
    });
    return convertedSteps.slice(skippedCount);
  }

  private async reportNarration(narration: string): Promise<void> {
    const { progress, addNote, onNarrate } = this.options;
    const text = truncateText(normalizeWhitespace(this.pageView.redactData(narration)), 300);
    if (!text) return;
    addNote(`Model: ${text}`);
    onNarrate?.(text);
    await progress.driver.services.presenter?.narrate(progress.driver.page, text);
  }
}
