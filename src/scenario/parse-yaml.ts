import { isAlias, isScalar, isSeq, LineCounter, type ParsedNode, parseDocument, type Scalar, type YAMLMap } from 'yaml';
import { isMap } from '../shared/collections.ts';
import { type Diagnostic, type SourcePosition, UsageError } from '../shared/diagnostics.ts';
import { quoteText } from '../shared/text.ts';
import { type ChildPositions, getChildEntries, type LocatedValue, registerChildPositions } from './source-positions.ts';
import {
  createMissingValueDiagnostic,
  createSyntaxDiagnostic,
  detectUnintendedComment,
  isMissingQuotes,
} from './yaml-diagnostics.ts';

const MAX_SYNTAX_ERROR_COUNT = 500;
const DUPLICATE_KEY_HINT = 'If these are two steps, start each with "- ".';
const MAX_NESTING_DEPTH = 64;
const MAX_ALIASED_VALUE_COUNT = 100_000;

/** Converts a plain scalar to a number, boolean or null only if it round-trips, so `007` and `1.10` remain strings. */
function parseScalarValue({ source, type, tag }: Scalar.Parsed): unknown {
  if (type !== 'PLAIN' || tag) return source;
  if (source === '' || source === 'null') return null;
  if (source === 'true' || source === 'false') return source === 'true';
  const numericValue = Number(source);
  return Number.isFinite(numericValue) && String(numericValue) === source ? numericValue : source;
}

class YamlParser {
  readonly diagnostics: Diagnostic[] = [];
  private readonly lineCounter = new LineCounter();
  private readonly anchors = new Map<string, { value: unknown; valueCount: number }>();
  private valueCount = 0;
  private aliasedValueCount = 0;

  constructor(
    private readonly file: string,
    private readonly text: string,
  ) {}

  parseRoot(): LocatedValue<SourcePosition> {
    const options = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false, lineCounter: this.lineCounter };
    const { contents, errors, warnings } = parseDocument(this.text, options);
    const syntaxErrors = [...errors, ...warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
    if (syntaxErrors.length === 0)
      return { value: this.convertNode(contents, 0), position: this.getPosition(contents?.range[0] ?? 0) };
    const endOffset = this.text.trimEnd().length;
    const diagnosticsByLine = new Map<number, Diagnostic>();
    for (const error of syntaxErrors.slice(0, MAX_SYNTAX_ERROR_COUNT)) {
      const position = this.getPosition(Math.min(error.pos[0], endOffset));
      const line = this.getRestOfLine(this.lineCounter.lineStarts[position.line - 1] ?? 0);
      // Errors after the first are usually cascading, so they are reported only for lines with missing quotes.
      const shouldReport =
        diagnosticsByLine.size === 0 || (!diagnosticsByLine.has(position.line) && isMissingQuotes(line));
      if (shouldReport) diagnosticsByLine.set(position.line, createSyntaxDiagnostic(error, position, line));
    }
    throw new UsageError(...diagnosticsByLine.values());
  }

  private getPosition(offset: number): SourcePosition {
    const { line, col } = this.lineCounter.linePos(offset);
    return { file: this.file, line: line || 1, column: col || 1 };
  }

  private getRestOfLine(offset: number): string {
    return this.text.slice(offset, offset + 1000).split('\n', 1)[0] ?? '';
  }

  private convertNode(node: ParsedNode | null, depth: number): unknown {
    if (!node) return null;
    if (isAlias(node)) return this.resolveAlias(node.source, this.getPosition(node.range[0]));
    if (depth > MAX_NESTING_DEPTH) {
      throw new UsageError({
        message: `Nested more than ${MAX_NESTING_DEPTH} levels deep`,
        position: this.getPosition(node.range[0]),
      });
    }
    const initialValueCount = this.valueCount++;
    const value = isScalar(node)
      ? this.convertScalar(node)
      : isSeq(node)
        ? this.convertSequence(node.items, depth)
        : this.convertMap(node, depth);
    if (node.anchor) this.anchors.set(node.anchor, { value, valueCount: this.valueCount - initialValueCount });
    return value;
  }

  private resolveAlias(name: string, position: SourcePosition): unknown {
    const anchor = this.anchors.get(name);
    if (!anchor) {
      throw new UsageError({
        message: `No anchor &${name} is defined before this alias`,
        hint: 'Text that starts with * needs quotes.',
        position,
      });
    }
    this.valueCount += anchor.valueCount;
    this.aliasedValueCount += anchor.valueCount;
    if (this.aliasedValueCount <= MAX_ALIASED_VALUE_COUNT) return anchor.value;
    const message = `Aliases expand to more than ${MAX_ALIASED_VALUE_COUNT} values`;
    throw new UsageError({ message, hint: 'Extract the repeated steps into a flow file.', position });
  }

  private convertScalar(node: Scalar.Parsed): unknown {
    const diagnostic =
      node.type === 'PLAIN' &&
      node.comment &&
      detectUnintendedComment(node.source, this.getRestOfLine(node.range[1]), this.getPosition(node.range[0]));
    if (!diagnostic) return parseScalarValue(node);
    this.diagnostics.push(diagnostic);
    // Return a non-empty string, so that the value is not also reported as missing.
    return node.source || '#';
  }

  private convertSequence(items: ParsedNode[], depth: number): unknown[] {
    const childPositions: ChildPositions = new Map();
    const values = items.map((item, index) => {
      const position = this.getPosition(item.range[0]);
      childPositions.set(index, { key: position, value: position });
      return this.convertNode(item, depth + 1);
    });
    return registerChildPositions(values, childPositions);
  }

  private convertMap(node: YAMLMap.Parsed, depth: number): Record<string, unknown> {
    const childPositions: ChildPositions = new Map();
    const values = new Map<string, unknown>();
    const visitedKeys = new Set<string>();
    for (const pair of node.items) {
      const position = this.getPosition(pair.key.range[0]);
      const key = isScalar(pair.key) ? pair.key.source : undefined;
      if (key === undefined)
        throw new UsageError({ message: 'A map key must be a string', hint: 'Enclose the key in quotes.', position });
      if (visitedKeys.has(key))
        this.diagnostics.push({ message: `${quoteText(key)} is a duplicate key`, hint: DUPLICATE_KEY_HINT, position });
      if (node.flow && !pair.value) this.diagnostics.push(createMissingValueDiagnostic(key, position));
      visitedKeys.add(key);
      const child = {
        value: pair.value ? this.convertNode(pair.value, depth + 1) : '',
        position: pair.value ? this.getPosition(pair.value.range[0]) : position,
      };
      const isMergeKey = key === '<<' && isMap(child.value);
      const entries = isMergeKey
        ? getChildEntries(child).filter(([name]) => !values.has(name))
        : [[key, child] as const];
      for (const [name, entry] of entries) {
        values.set(name, entry.value);
        childPositions.set(name, { key: isMergeKey ? entry.position : position, value: entry.position });
      }
    }
    return registerChildPositions(Object.fromEntries(values), childPositions);
  }
}

/**
 * Parses `text` into plain data with source positions. Throws a UsageError for an unrecoverable error, and returns
 * other errors in `diagnostics`.
 */
export function parseYaml(text: string, file: string): LocatedValue<SourcePosition> & { diagnostics: Diagnostic[] } {
  const parser = new YamlParser(file, text);
  return { ...parser.parseRoot(), diagnostics: parser.diagnostics };
}
