import { Document, Scalar, visit } from 'yaml';
import { isMap } from '../shared/collections.ts';
import { getBuiltInTraits } from '../steps/index.ts';

/** A step to serialize. Variable syntax in its strings is escaped, except in values wrapped by `preserveVariables`. */
export interface SerializableStep {
  verb: string;
  argument?: unknown;
  options?: Record<string, unknown>;
}

class UnescapedValue {
  constructor(readonly data: unknown) {}
}

/** Wraps `data` so that the `${variables}` in its strings are serialized without escaping. */
export function preserveVariables(data: unknown): unknown {
  return new UnescapedValue(data);
}

export function escapeVariables(text: string): string {
  return text.replaceAll('${', () => '$${');
}

const MAX_INLINE_FIELD_COUNT = 1;
/** A map that is serialized in YAML block style. Other maps use flow style. */
class BlockMap extends Map<string, unknown> {}

type TextEscaper = (text: string) => string;

function convertToYamlValue(data: unknown, escapeText: TextEscaper): unknown {
  if (data instanceof UnescapedValue) return convertToYamlValue(data.data, (text) => text);
  if (typeof data === 'string') return escapeText(data);
  if (Array.isArray(data)) return data.map((item) => convertToYamlValue(item, escapeText));
  return isMap(data) ? new Map(convertEntries(data, escapeText)) : data;
}

function convertEntries(map: object, escapeText: TextEscaper): [string, unknown][] {
  return Object.entries(map).flatMap(([key, value]) =>
    value === undefined ? [] : [[escapeText(key), convertToYamlValue(value, escapeText)]],
  );
}

/** Converts the list form of `fillForm` to the shorter map form if they are equivalent. */
function compactFieldEntries(entries: Map<string, unknown>[]): unknown {
  const pairs = entries.map((entry) => [entry.get('field'), entry.get('value')] as [string, unknown]);
  const fields = pairs.length > MAX_INLINE_FIELD_COUNT ? new BlockMap(pairs) : new Map(pairs);
  const isPlain = entries.every((entry) => entry.size === 2 && typeof entry.get('field') === 'string');
  return isPlain && fields.size === entries.length ? fields : entries;
}

function convertStep({ verb, argument, options = {} }: SerializableStep): unknown {
  const optionEntries = convertEntries(options, escapeVariables);
  if (argument === undefined && optionEntries.length === 0) return verb;
  const argumentValue = convertToYamlValue(argument ?? null, escapeVariables);
  const { fillsFields, checksSignals, retriesSteps } = getBuiltInTraits(verb);
  const step = new BlockMap([
    [verb, fillsFields && Array.isArray(argumentValue) ? compactFieldEntries(argumentValue) : argumentValue],
    ...optionEntries,
  ]);
  if (retriesSteps) step.set('steps', (options.steps as SerializableStep[]).map(convertStep));
  const scopes = step.get('in');
  if (Array.isArray(scopes) && scopes.length === 1) step.set('in', scopes[0]);
  if (checksSignals && Array.isArray(argumentValue)) {
    step.set(
      verb,
      argumentValue.map((signal) => (signal instanceof Map ? new BlockMap(signal) : signal)),
    );
  }
  return step;
}

function stringifyYaml(data: unknown): string {
  // `compat` quotes strings that YAML 1.1 parsers would convert to another type, such as `no`.
  const document = new Document(undefined, { compat: 'yaml-1.1', aliasDuplicateObjects: false });
  const createYamlNode = (value: unknown, key?: unknown): unknown => {
    if (value instanceof Map) {
      const pairs = new Map([...value].map(([name, entryValue]) => [name, createYamlNode(entryValue, name)]));
      return document.createNode(pairs, { flow: !(value instanceof BlockMap) });
    }
    if (!Array.isArray(value)) return value;
    const { fillsFields, checksSignals } = getBuiltInTraits(key);
    const isBlockSequence = key === undefined || key === 'steps' || checksSignals || fillsFields;
    const items = value.map((item) => createYamlNode(item, ''));
    return document.createNode(items, { flow: !isBlockSequence && !value.some((item) => item instanceof BlockMap) });
  };
  document.contents = document.createNode(createYamlNode(data));
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'string' && /[\p{C}\p{Zl}\p{Zp}]|^\s|\s$|^<<$/u.test(node.value))
        node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true, nullStr: '' });
}

/** Serializes `steps` as a YAML list that round-trips through the loader. */
export function serializeSteps(steps: SerializableStep[]): string {
  return stringifyYaml(steps.map(convertStep));
}

/** Serializes `data` as the value of a YAML map entry. */
export function serializeInlineValue(data: unknown): string {
  return stringifyYaml(new BlockMap([['key', convertToYamlValue(data, escapeVariables)]])).slice('key: '.length, -1);
}

/**
 * Serializes `scenario` as a YAML document in key order. `steps` is a list of steps, and `scenarios` a list of nested
 * scenarios.
 */
export function serializeScenario(scenario: Record<string, unknown>): string {
  return stringifyYaml(convertScenario(scenario));
}

function convertScenario(scenario: object): BlockMap {
  const entries = Object.entries(scenario).flatMap(([key, value]): [string, unknown][] => {
    if (key === 'steps') return [[key, value.map(convertStep)]];
    if (key === 'scenarios') return [[key, value.map(convertScenario)]];
    return convertEntries({ [key]: value }, escapeVariables);
  });
  return new BlockMap(entries);
}
