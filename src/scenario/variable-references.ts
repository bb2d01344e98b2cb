import type { SourcePosition } from '../shared/diagnostics.ts';
import { expandReference, hasUnclosedReference, listVariableReferences, splitReference } from '../shared/variables.ts';
import { getChildEntries, type LocatedValue } from './source-positions.ts';

/** One occurrence of `${reference}` in a source file. */
export interface VariableReference {
  /** The text between `${` and `}`. Empty string for an unclosed `${`. */
  reference: string;
  position?: SourcePosition;
}

/** An uninterpolated variable definition from `vars`, `params` or an inline row. */
export interface VariableDefinition extends LocatedValue {
  name: string;
  references: VariableReference[];
}

export function findVariableReferences(locatedValue: LocatedValue): VariableReference[] {
  const findReferencesInText = (text: string, position?: SourcePosition): VariableReference[] =>
    [...listVariableReferences(text), ...(hasUnclosedReference(text) ? [''] : [])].map((reference) => ({
      reference,
      position,
    }));
  if (typeof locatedValue.value === 'string') return findReferencesInText(locatedValue.value, locatedValue.position);
  return getChildEntries(locatedValue).flatMap(([key, child]) => [
    ...findReferencesInText(key, child.position),
    ...findVariableReferences(child),
  ]);
}

export function parseVariableDefinitions(locatedValue: LocatedValue): VariableDefinition[] {
  return getChildEntries(locatedValue).map(([name, child]) => ({
    name,
    value: child.value ?? '',
    position: child.position,
    references: findVariableReferences(child),
  }));
}

/** Sorts `definitions` topologically by their references, keeping only the last definition of each name. */
export function sortDefinitionsByDependencies(definitions: VariableDefinition[]): VariableDefinition[] {
  const unvisitedByName = new Map(definitions.map((definition) => [definition.name, definition]));
  const sortedDefinitions: VariableDefinition[] = [];
  const visitDefinition = (name: string): void => {
    const definition = unvisitedByName.get(name);
    if (!definition) return;
    unvisitedByName.delete(name);
    for (const reference of definition.references.flatMap(({ reference: source }) => expandReference(source)))
      visitDefinition(splitReference(reference, unvisitedByName)[0]);
    sortedDefinitions.push(definition);
  };
  for (const name of [...unvisitedByName.keys()]) visitDefinition(name);
  return sortedDefinitions;
}
