import { mergeFillSteps } from '../agent/planner/plan-steps.ts';
import { toSerializableStep } from '../agent/planner/save-plan.ts';
import type { PageDriver } from '../driver/page-driver.ts';
import type { Runner } from '../runner/runner.ts';
import type { Step } from '../runner/step-definition.ts';
import { createBuiltInVariables } from '../scenario/environment.ts';
import { proposeSignals } from '../scenario/propose-signals.ts';
import { UsageError } from '../shared/diagnostics.ts';
import { readTextFile } from '../shared/read-file.ts';
import { expandReference, listVariableReferences, type Variables } from '../shared/variables.ts';
import type { RawSignal } from '../signals/schema.ts';
import { getBuiltInTraits } from '../steps/index.ts';
import type { AuthoringBrowser } from './authoring-browser.ts';
import { SecretVariables } from './record/secret-variables.ts';
import { createScenarioFile, type ScenarioLogins, validateNewScenarioPath } from './scenario-file.ts';

/** A scenario built from the steps that a model executes in a browser. */
export class ScenarioDraft {
  /** The steps that succeeded, in execution order. */
  readonly steps: Step[] = [];

  private constructor(
    private readonly authoringBrowser: AuthoringBrowser,
    readonly runner: Runner,
    readonly variables: Variables,
    private readonly logins: ScenarioLogins,
  ) {}

  /**
   * `session` is the path of the login flow that `authoringBrowser` ran. `references` lists the only environment
   * variables that steps can use.
   */
  static async createDraft(
    authoringBrowser: AuthoringBrowser,
    { references, ...logins }: ScenarioLogins & { references: string[] },
  ): Promise<ScenarioDraft> {
    const { settings, environment } = authoringBrowser.project;
    const environmentVariables = createBuiltInVariables(
      { environment: references.map((reference) => ({ reference })) },
      environment,
    );
    for (const secret of Object.values(environmentVariables.get('secret') as object))
      authoringBrowser.secrets.addSecret(secret ?? '');
    return new ScenarioDraft(
      authoringBrowser,
      await (logins.actors ? authoringBrowser.createActorRunner(logins.actors) : authoringBrowser.createRunner()),
      new Map([...Object.entries(settings.vars), ...environmentVariables]),
      logins,
    );
  }

  get driver(): PageDriver {
    return this.runner.driver;
  }

  /** The reproducible signals that the latest action caused. */
  get proposedSignals(): RawSignal[] {
    const { currentAction, events, timeline, typedValues, secrets } = this.driver;
    const url = currentAction?.timelineStep.touched?.at(-1)?.url;
    // A dialog that an overlay's steps closed may not open in another run.
    const overlayNames = timeline.events.flatMap((event) =>
      event.type === 'dialog' && !event.shown && timeline.steps[event.step ?? -1]?.isOverlay ? event.names : [],
    );
    const reproducibleEvents = (events.signalWindow?.events ?? []).filter(
      (event) => event.type !== 'dialog' || !event.names.some((name) => overlayNames.includes(name)),
    );
    return proposeSignals(secrets.redactData(reproducibleEvents, ['type']), {
      data: typedValues,
      url,
    });
  }

  /**
   * Writes the steps to the new `file` and returns its text. Unless the last step is an assertion, appends an
   * `assertSuccess` step with `proposedSignals`.
   */
  saveScenario(file: string, name: string): string {
    validateNewScenarioPath(file);
    if (this.steps.length === 0)
      throw new UsageError({ message: 'Cannot save the scenario: no step has succeeded yet' });
    const { project, secrets } = this.authoringBrowser;
    const steps = this.replacePasswords(mergeFillSteps(this.steps)).map(toSerializableStep);
    const signals = project.registry.get(steps.at(-1)?.verb ?? '')?.role === 'asserts' ? [] : this.proposedSignals;
    if (signals.length > 0) steps.push({ verb: 'assertSuccess', argument: signals });
    const usedReferences = listVariableReferences(JSON.stringify(this.steps)).flatMap(expandReference);
    const variableEntries = Object.entries(project.runConfig.vars).filter(([key]) => usedReferences.includes(key));
    const body = { vars: variableEntries.length > 0 ? Object.fromEntries(variableEntries) : undefined, steps };
    createScenarioFile(file, { name: secrets.redactText(name), ...this.logins, body }, project);
    return readTextFile(file);
  }

  /** Replaces each literal password in `steps` with a `secret.NAME` reference named after its field. */
  private replacePasswords(steps: Step[]): Step[] {
    const { project, secrets } = this.authoringBrowser;
    const getFieldEntries = (step: Step): { field: unknown; value: unknown }[] =>
      getBuiltInTraits(step.verb).fillsFields ? (step.argument as never) : [];
    const passwords = steps
      .flatMap(getFieldEntries)
      .map(({ field, value }) => ({ name: String(field), value: String(value), isSecret: true }))
      .filter(({ value }) => secrets.containsSecret(value) && !value.includes('${'));
    const secretVariables = new SecretVariables(passwords, secrets, project.environment);
    const replacePassword = (entry: { value: unknown }): object =>
      passwords.some(({ value }) => value === String(entry.value))
        ? {
            ...entry,
            value: secretVariables.serializeFieldValue({
              value: String(entry.value),
              isSecret: true,
              fieldType: 'password',
            }),
          }
        : entry;
    return steps.map((step) =>
      getBuiltInTraits(step.verb).fillsFields
        ? { ...step, argument: getFieldEntries(step).map(replacePassword) }
        : step,
    );
  }
}
