import type { Overlay } from '../runner/overlays.ts';
import type { Step } from '../runner/step-definition.ts';
import type { Diagnostic, SourcePosition } from '../shared/diagnostics.ts';
import type { DataRow } from './data-rows.ts';
import type { VariableDefinition, VariableReference } from './variable-references.ts';

export interface Login {
  /** A `runFlow` step for the login flow. */
  step: Step;
  /** False if the scenario logs in for itself. */
  isShared: boolean;
  /** The variable references in the flow's arguments. */
  references: VariableReference[];
}

/** The user of one browser context. */
export interface Actor {
  /** Undefined for the only user of a scenario that declares no `actors`. */
  name?: string;
  /** Browser context options before variable interpolation. */
  use?: Record<string, unknown>;
  login?: Login;
}

/** One test: a scenario merged with its file's shared keys and, if it has `each`, with one data row. */
export interface Scenario {
  title: string;
  description?: string;
  source: SourcePosition;
  /** Tag names without the leading `@`. */
  tags: string[];
  skip?: string;
  locks: string[];
  /** The actors that the scenario uses, with its `use` merged into theirs. The first is active at the start. */
  actors: [Actor, ...Actor[]];
  /** A row of a data file. Its values are not interpolated. */
  data?: DataRow;
  /** The definitions from `vars` and from an inline row, in dependency order. */
  vars: VariableDefinition[];
  /** The `before` steps followed by the `steps` list. */
  steps: Step[];
  /** The scenario's `after` steps, then the file's. A failure in one list does not skip the next list. */
  after: Step[][];
  /** The scenario's overlays, then the file's. */
  overlays: Overlay[];
  /** Every `${env.X}` and `${secret.X}` reference in the scenario and its flows. */
  environment: VariableReference[];
}

export interface ScenarioFile {
  file: string;
  scenarios: Scenario[];
  /** Load errors. If `diagnostics` is not empty, `scenarios` is incomplete and must not run. */
  diagnostics: Diagnostic[];
  /** The paths of the scenario file and of the flow and data files that it depends on. */
  files: string[];
}

export type EnvironmentConsumer = { environment: Pick<VariableReference, 'reference'>[] };

export function getEnvironmentVariableNames({ environment }: EnvironmentConsumer, kind: 'env' | 'secret'): string[] {
  return environment.flatMap(({ reference }) =>
    reference.startsWith(`${kind}.`) ? reference.slice(kind.length + 1) : [],
  );
}
