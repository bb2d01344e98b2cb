import type { Diagnostic } from '../../shared/diagnostics.ts';
import type { ScreenGraph } from '../steps/screen-graph.ts';
import type { ResolvedStep } from '../steps/step-summary.ts';

export interface ContractFinding extends Diagnostic {
  /** Identifies the finding, so that a passing run can suppress it. See `RecordedTest.proven`. */
  hash: string;
}

export type StaticCheck = (
  resolvedStep: ResolvedStep,
  context: { screenGraph: ScreenGraph; steps: ResolvedStep[]; index: number },
) => ContractFinding[];
