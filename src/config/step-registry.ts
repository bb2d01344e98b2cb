import { goalStep } from '../agent/goal-step.ts';
import type { StepContext, StepDefinition } from '../runner/step-definition.ts';
import { createStepRegistry, type StepRegistry } from '../runner/step-definition.ts';
import { CONTROL_STEPS, PAGE_STEPS } from '../steps/index.ts';

/** Creates a registry of the built-in scenario steps and the configuration's `customSteps`. */
export function createScenarioRegistry(customSteps: readonly unknown[] = []): StepRegistry {
  return createStepRegistry(
    [...PAGE_STEPS, ...CONTROL_STEPS, goalStep] as StepDefinition[],
    [...new Set(customSteps as StepDefinition[])].map(trackDriverAccess),
  );
}

/**
 * Wraps `definition` so that reading `context.session` disables step prefetching and page reuse, because the step can
 * then change any browser state.
 */
function trackDriverAccess(definition: StepDefinition): StepDefinition {
  const getContextProperty = (context: StepContext, key: keyof StepContext): unknown => {
    if (key === 'session') {
      context.session.hasPersistentState = true;
      context.session.setPrefetchSource();
    }
    return context[key];
  };
  return {
    ...definition,
    run: (context, ...stepArguments) =>
      definition.run(new Proxy(context, { get: getContextProperty }), ...stepArguments),
  };
}
