import { stripVTControlCharacters } from 'node:util';
import type { TestError } from '@playwright/test/reporter';
import { formatDisplayPath } from '../src/results/display-path.ts';
import { SECRET_MASK, Secrets } from '../src/shared/secrets.ts';
import { truncateText } from '../src/shared/text.ts';

const MAX_MESSAGE_LENGTH = 4000;
// Playwright's call log contains the input values and does not identify password fields, so every value is masked.
const CALL_LOG_INPUT_PATTERN = /(- (?:\w+\.)?(?:fill|type|pressSequentially|insertText)\().*\)/g;

/** Redacts and truncates the message of a Playwright `error`, which timeline redaction does not cover. */
export function formatTestError(error: TestError): string {
  const text = stripVTControlCharacters(error.message ?? error.value ?? 'Unknown error').replace(/^Error: /, '');
  return truncateText(
    new Secrets().redactText(text.replace(CALL_LOG_INPUT_PATTERN, `$1${SECRET_MASK})`)).trim(),
    MAX_MESSAGE_LENGTH,
  );
}

/** Formats an `error` thrown outside any test, and appends its location unless that is in node_modules. */
export function formatRunError(error: TestError): string {
  const { location } = error;
  if (!location || location.file.includes('node_modules')) return formatTestError(error);
  return `${formatTestError(error)}\n  at ${formatDisplayPath(location.file, process.cwd())}:${location.line}`;
}
