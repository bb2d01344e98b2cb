// Stores the source position of each parsed YAML value in a WeakMap, so that the values remain plain data.
import type { Diagnostic, SourcePosition } from '../shared/diagnostics.ts';
import { getValueAtPath, type ValidationIssue } from '../shared/validate.ts';

export type ChildPositions = Map<PropertyKey, { key: SourcePosition; value: SourcePosition }>;

const positionsByContainer = new WeakMap<object, ChildPositions>();

export function registerChildPositions<Container extends object>(
  container: Container,
  childPositions: ChildPositions,
): Container {
  positionsByContainer.set(container, childPositions);
  return container;
}

/** A value with its position in the source file. Data that was built in code has no position. */
export interface LocatedValue<Position extends SourcePosition | undefined = SourcePosition | undefined> {
  value: unknown;
  position: Position;
}

/** Returns the value at `path` below `root`. A missing value gets the position of its nearest existing ancestor. */
export function locateValue<Position extends SourcePosition | undefined>(
  root: LocatedValue<Position>,
  path: readonly PropertyKey[],
  positionKind: 'key' | 'value' = 'value',
): LocatedValue<Position | SourcePosition> {
  let { value, position }: LocatedValue<Position | SourcePosition> = root;
  for (const key of path) {
    position = positionsByContainer.get(value as object)?.get(key)?.[positionKind] ?? position;
    value = getValueAtPath(value, [key]);
  }
  return { value, position };
}

/** Returns the entries of a map or the items of a list, in source order. */
export function getChildEntries<Position extends SourcePosition | undefined>(
  parent: LocatedValue<Position>,
): [string, LocatedValue<Position | SourcePosition>][] {
  const { value } = parent;
  if (typeof value !== 'object' || value === null) return [];
  const keys = positionsByContainer.get(value)?.keys() ?? Object.keys(value);
  return Array.from(keys, (key) => [String(key), locateValue(parent, [key])]);
}

export function convertIssueToDiagnostic(
  { path, message, hint, isKeyIssue }: ValidationIssue,
  root: LocatedValue,
): Diagnostic {
  return { message, hint, position: locateValue(root, path, isKeyIssue ? 'key' : 'value').position };
}
