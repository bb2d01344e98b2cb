import { isRoutePattern } from '../shared/route.ts';
import type { FieldValue, ScopeOptions, Target } from './target-query.ts';

/** A screen, route or element that a step refers to. It is the input of `check`, drift analysis and coverage. */
export type StepReference =
  | { kind: 'screen'; name: string }
  | { kind: 'route'; pattern: string }
  | { kind: 'form' | 'dialog' | 'entity'; name: string }
  | ({ kind: 'action' | 'element'; target: Target; absent?: boolean } & ScopeOptions)
  | ({ kind: 'field'; target: Target; value?: FieldValue; includesReadOnlyValues?: boolean } & ScopeOptions);

export function createScreenReference(screen: string): StepReference {
  return isRoutePattern(screen) ? { kind: 'route', pattern: screen } : { kind: 'screen', name: screen };
}
