// Traverses a scenario in execution order to find undefined variables and exceeded step limits before a browser starts.

import type { Overlay } from '../runner/overlays.ts';
import type { Step, StepRegistry } from '../runner/step-definition.ts';
import { collectDiagnostics, type Diagnostic, UsageError } from '../shared/diagnostics.ts';
import { UNKNOWN_VALUE } from '../shared/expressions/evaluate-expression.ts';
import { getLocalTime, type PageTime } from '../shared/page-time.ts';
import { BUILT_IN_VARIABLES } from '../shared/schemas.ts';
import {
  evaluateReference,
  interpolateValue,
  isExpression,
  resolveVariable,
  splitReference,
  type Variables,
} from '../shared/variables.ts';
import { assertExecutedStepCount, iterationCountSchema } from '../steps/repeat.ts';
import { listOverlaySteps } from './parse-overlays.ts';
import { getStepVariableReferences, isStep } from './parse-steps.ts';
import type { VariableDefinition, VariableReference } from './variable-references.ts';

const MALFORMED_REFERENCE_DIAGNOSTIC = {
  message: 'A variable reference requires a name and a closing }',
  hint: 'Write $${ for a literal ${.',
};
const MAX_STEP_COUNT = 10_000;

/** Returns the argument of `loopStep`, or 1 if it is invalid or known only at runtime. */
function getIterationCount(loopStep: Step, scope: Variables): number {
  const iterationCount = collectDiagnostics([], () => interpolateValue(loopStep.argument, scope));
  return iterationCountSchema.safeParse(iterationCount).data ?? 1;
}

export class ScopeChecker {
  /** The `${env.X}` and `${secret.X}` references collected during the traversal. */
  readonly environmentReferences: VariableReference[] = [];
  private readonly routeParams: Record<string, string> = {};
  private visitedStepCount = 0;
  private executedStepCount = 0;
  /** The innermost loop of the traversal, and the product of the iteration counts of all enclosing loops. */
  private currentLoop: { step?: Step; iterationCount: number } = { iterationCount: 1 };

  constructor(
    private readonly diagnostics: Diagnostic[],
    private readonly registry: StepRegistry,
  ) {}

  /** Creates a scope with `variables` and the built-in `unique` and `route` variables. */
  createScope(variables: Record<string, unknown>): Variables {
    return new Map([...Object.entries(variables), ['unique', ''], ['route', this.routeParams]]);
  }

  defineVariables(definitions: VariableDefinition[], scope: Variables): void {
    for (const { name, value, references, position } of definitions) {
      if (BUILT_IN_VARIABLES.includes(name))
        this.diagnostics.push({
          message: `\${${name}} is a built-in variable and cannot be redefined`,
          hint: 'Choose another name.',
          position,
        });
      this.checkReferences(references, scope);
      this.registerRouteParams(value);
      scope.set(name, references.length > 0 ? UNKNOWN_VALUE : value);
    }
  }

  checkReferences(references: VariableReference[], scope: Variables): void {
    for (const variableReference of references) {
      if (variableReference.reference === '')
        this.diagnostics.push({ ...MALFORMED_REFERENCE_DIAGNOSTIC, position: variableReference.position });
      else if (isExpression(variableReference.reference, scope)) this.checkExpression(variableReference, scope);
      else this.checkVariable(variableReference, scope);
    }
  }

  checkSteps(steps: Step[], scope: Variables): void {
    for (const step of steps) {
      this.countStep(step);
      this.checkReferences(getStepVariableReferences(step), scope);
      if (typeof step.options.as === 'string') scope.set(step.options.as, UNKNOWN_VALUE);
      const values = [step.argument, ...Object.values(step.options)].flat();
      this.registerRouteParams(values.filter((value) => !isStep(value)));
      const outerLoop = this.currentLoop;
      if (this.registry.get(step.verb)?.traits?.repeatsSteps)
        this.currentLoop = { step, iterationCount: outerLoop.iterationCount * getIterationCount(step, scope) };
      this.checkSteps(values.filter(isStep), scope);
      this.currentLoop = outerLoop;
      if (step.flow) this.checkFlow(step, scope);
    }
  }

  /** An overlay can appear before any step, so it has only the initial `scope`. What it stores is local. */
  checkOverlays(overlays: Overlay[], scope: Variables): void {
    for (const overlay of overlays) this.checkSteps(listOverlaySteps(overlay), new Map(scope));
  }

  /**
   * Checks a flow in a copy of the caller's `scope`, then copies the variables that the flow captures back into
   * `scope`.
   */
  checkFlow({ flow, options }: Step, scope: Variables): void {
    if (!flow) return;
    const flowScope = new Map(scope);
    const argumentNames = new Set(Object.keys(options.with ?? {}));
    const localNames = new Set([...flow.params, ...flow.vars.map(({ name }) => name)]);
    for (const name of flow.params) flowScope.set(name, UNKNOWN_VALUE);
    this.defineVariables(
      (flow.vars as VariableDefinition[]).filter(({ name }) => !argumentNames.has(name)),
      flowScope,
    );
    this.checkSteps(flow.steps, flowScope);
    for (const [name, value] of flowScope) if (!localNames.has(name)) scope.set(name, value);
  }

  private countStep({ source }: Step): void {
    if (++this.visitedStepCount > MAX_STEP_COUNT) {
      throw new UsageError({
        message: `Including its flows, the scenario has more than ${MAX_STEP_COUNT} steps`,
        position: source,
      });
    }
    this.executedStepCount += this.currentLoop.iterationCount;
    assertExecutedStepCount(this.executedStepCount, this.currentLoop.step?.source ?? source);
  }

  /** Evaluates the parts that have no variable, because the values of variables depend on the row and the locale. */
  private checkExpression({ reference, position }: VariableReference, scope: Variables): void {
    const getVariable = (operandReference: string): symbol => {
      this.checkVariable({ reference: operandReference, position }, scope);
      return UNKNOWN_VALUE;
    };
    const getPageTime = (): PageTime => ({ ...getLocalTime(), locale: 'en-US' });
    const diagnostics: Diagnostic[] = [];
    collectDiagnostics(diagnostics, () => evaluateReference(reference, scope, { getVariable, getPageTime }));
    this.diagnostics.push(...diagnostics.map((diagnostic) => ({ ...diagnostic, position })));
  }

  private checkVariable({ reference, position }: VariableReference, scope: Variables): void {
    if (/^(env|secret)\.[^.]+$/.test(reference)) return void this.environmentReferences.push({ reference, position });
    try {
      if (scope.get(splitReference(reference, scope)[0]) !== UNKNOWN_VALUE) resolveVariable(reference, scope);
    } catch (error) {
      const [diagnostic] = (error as UsageError).diagnostics as [Diagnostic];
      const routeHint = reference.startsWith('route.')
        ? `No preceding route pattern has :${reference.slice(6)}.`
        : undefined;
      const missingNameHint = /^(env|secret)$/.test(reference) ? `Write \${${reference}.NAME}.` : undefined;
      this.diagnostics.push({ ...diagnostic, hint: missingNameHint ?? diagnostic.hint ?? routeHint, position });
    }
  }

  private registerRouteParams(value: unknown): void {
    for (const [, name = ''] of JSON.stringify(value).matchAll(/[/=]:(\w+)/g)) this.routeParams[name] = '';
  }
}
