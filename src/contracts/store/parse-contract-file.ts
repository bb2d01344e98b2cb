import { type Document, isAlias, isNode, parseDocument, visit } from 'yaml';
import type * as z from 'zod';
import { type Diagnostic, UsageError } from '../../shared/diagnostics.ts';
import { validateValue } from '../../shared/validate.ts';
import { FORMAT_VERSION } from '../contracts.ts';

const RESTORE_HINT = 'Restore the file from version control, or delete it and run "cortex-test snapshot".';
const MAX_ISSUE_COUNT = 5;
/** The YAML nesting limit. Each level of `parts` adds three ancestor nodes: a map, a pair and a sequence. */
const MAX_ANCESTOR_COUNT = 200;
/** Bounds the YAML parser's time and memory. A screen of this size would have about 80,000 nodes. */
const MAX_YAML_SIZE_MB = 5;

function createDiagnostic(
  file: string,
  text: string,
  offset: number,
  message: string,
  hint = RESTORE_HINT,
): Diagnostic {
  const line = text.trimEnd().slice(0, offset).split('\n').length;
  return { message, hint, position: { file, line, column: 1 } };
}

/** Returns the offset of the value at `path` in `document`, or that of its nearest existing ancestor. */
function findOffset(document: Document, path: PropertyKey[]): number {
  const node = document.getIn(path, true);
  return (
    (isNode(node) ? node.range?.[0] : undefined) ?? (path.length > 0 ? findOffset(document, path.slice(0, -1)) : 0)
  );
}

const parseYamlDocument = (text: string): Document => parseDocument(text, { prettyErrors: false, logLevel: 'error' });

function parseJsonContract(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const offset = Number(
      / at position (\d+)/.exec((error as Error).message)?.[1] ?? parseYamlDocument(text).errors[0]?.pos[0] ?? 0,
    );
    throw new UsageError(createDiagnostic(file, text, offset, 'This contract is corrupt: it is not valid JSON'));
  }
}

function parseYamlContract(file: string, text: string): unknown {
  const createError = (offset: number, cause: string): UsageError =>
    new UsageError(createDiagnostic(file, text, offset, `This contract is corrupt: ${cause}`));
  if (text.length > MAX_YAML_SIZE_MB * 2 ** 20) throw createError(0, `it is larger than ${MAX_YAML_SIZE_MB} MB`);
  const document = parseYamlDocument(text);
  const [error] = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
  if (error)
    throw createError(
      error.pos[0],
      error.code === 'MULTIPLE_DOCS' ? 'it contains multiple YAML documents' : error.message,
    );
  visit(document, (_key, node, ancestors) => {
    const offset = (isNode(node) && node.range?.[0]) || 0;
    // An alias can expand exponentially, and `snapshot` never writes one.
    if (isAlias(node)) throw createError(offset, `it contains the YAML alias *${node.source}`);
    if (isNode(node) && ancestors.length > MAX_ANCESTOR_COUNT)
      throw createError(offset, 'it exceeds the maximum nesting depth');
  });
  return document.toJS();
}

/**
 * Parses and validates a contract file and returns its content without `version`. Throws a UsageError with the line
 * number if it is invalid.
 */
export function parseContractFile<Data>(file: string, text: string, schema: z.ZodType<Data>): Data {
  const conflictOffset = text.search(/^(?:<{7}|={7}|>{7})(?: |$)/m);
  if (conflictOffset >= 0) {
    const hint = 'Resolve the conflict with either version, then run "cortex-test snapshot".';
    throw new UsageError(
      createDiagnostic(file, text, conflictOffset, 'This contract contains merge conflict markers', hint),
    );
  }
  const { version, ...content } = Object((file.endsWith('.json') ? parseJsonContract : parseYamlContract)(file, text));
  const parseResult = version === FORMAT_VERSION ? schema.safeParse(content) : undefined;
  if (parseResult?.success) return parseResult.data;

  const document = parseYamlDocument(text);
  const createDiagnosticAtPath = (path: PropertyKey[], message: string, hint?: string): Diagnostic =>
    createDiagnostic(file, text, findOffset(document, path), message, hint);
  if (version > FORMAT_VERSION) {
    const message = `This contract has format version ${version}, newer than the supported version (${FORMAT_VERSION})`;
    throw new UsageError(createDiagnosticAtPath(['version'], message, 'Upgrade cortex-test.'));
  }
  if (version !== FORMAT_VERSION)
    throw new UsageError(
      createDiagnosticAtPath(['version'], `This is not a contract: it lacks "version: ${FORMAT_VERSION}"`),
    );
  const issues = (validateValue(schema, content).issues ?? []).slice(0, MAX_ISSUE_COUNT);
  throw new UsageError(
    ...issues.map(({ path, message, hint }) =>
      createDiagnosticAtPath(path, `This contract is corrupt: ${message}`, hint),
    ),
  );
}
