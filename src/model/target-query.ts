import type { TextMatch } from '../shared/text-match.ts';

export type Target = string | { css: string };

export type Scope = Target | { text: TextMatch } | { entity: string; id?: string; text?: TextMatch };

/** `element` matches any pointer target: an action, a field, a container or a text node. */
export type TargetKind = 'action' | 'field' | 'element';

export interface ScopeOptions {
  /** Enclosing scopes, outermost first. */
  in?: Scope[];
  nth?: number;
}

export interface TargetQuery extends ScopeOptions {
  /** If true, `target` may also be the label, term or table header of a read-only value. */
  includesReadOnlyValues?: boolean;
  /** If true, a `field` query may also match a button or drop zone. Set if the value to fill names existing files. */
  includesUploadTriggers?: boolean;
  /** If true, a field takes precedence over an action of the same name. */
  prefersField?: boolean;
  /** If true, `target` is first resolved as the name of a scope. */
  prefersContainer?: boolean;
  /** If true, the query matches the root element of its innermost scope, and `target` is ignored. */
  isScope?: boolean;
  kind: TargetKind;
  target: Target;
  /** The target's DOM id from the manifest, used if no other identifier matches. */
  domId?: string;
}

export function createScopeQuery(scopeOptions: ScopeOptions): TargetQuery {
  return { kind: 'element', target: '', isScope: true, ...scopeOptions };
}

export type FieldValue = string | string[];
