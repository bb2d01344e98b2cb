import type { InputRequest } from '../injected/protocol.ts';
import { type Failure, StepFailure } from '../shared/failure.ts';

/** Restrictions on model-generated steps, during planning and during replay of a saved plan. */
export interface AgentRestrictions {
  origins: Set<string>;
  /** The `approve` option from the scenario author. The `approve` option of a generated step is ignored. */
  approve: boolean;
  canUploadFile(path: string): boolean;
}

/**
 * True if `restrictions` permit the origin of `url`. An `about:` document inherits its creator's origin, so it is
 * permitted.
 */
export function isUrlAllowed(restrictions: AgentRestrictions | undefined, url: string): boolean {
  if (!restrictions || !URL.canParse(url) || /^about:/.test(url)) return true;
  return restrictions.origins.has(new URL(url).origin);
}

export function createOriginDeniedFailure(url: string): Failure {
  const { origin, protocol } = new URL(url);
  return {
    kind: 'policy-denied',
    message: `A model-generated step is not permitted to access the origin ${origin === 'null' ? protocol : origin}`,
    hint: 'If that origin is part of the app, add it to `planner.origins`.',
  };
}

export function enforceAgentRestrictions(restrictions: AgentRestrictions, input: InputRequest): void {
  const href = 'actionTarget' in input ? input.actionTarget?.href : undefined;
  if (href && !/^(data|javascript):/.test(href) && !isUrlAllowed(restrictions, href))
    throw new StepFailure(createOriginDeniedFailure(href));
  const deniedPath = 'paths' in input ? input.paths.find((path) => !restrictions.canUploadFile(path)) : undefined;
  if (deniedPath)
    throw new StepFailure({
      kind: 'policy-denied',
      message: `A model-generated step is not permitted to upload the file ${deniedPath}`,
    });
}
