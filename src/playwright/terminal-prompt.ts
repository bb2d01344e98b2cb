// A worker's standard streams are not a TTY, so it opens the controlling terminal directly.
import { mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ReadStream, WriteStream } from 'node:tty';
import { sanitizeLine } from '../results/terminal-text.ts';
import { runWithFileLock } from '../shared/file-lock.ts';

const [TERMINAL_INPUT_PATH, TERMINAL_OUTPUT_PATH] =
  process.platform === 'win32' ? ['\\\\.\\CONIN$', '\\\\.\\CONOUT$'] : ['/dev/tty', '/dev/tty'];

/**
 * Prompts with `question` and returns true only for "y" or "yes". A lock in `tempDir` serializes the workers' prompts.
 */
export function promptForConfirmation(question: string, tempDir: string): Promise<boolean> {
  mkdirSync(tempDir, { recursive: true, mode: 0o700 });
  return runWithFileLock(join(tempDir, 'terminal'), async () => {
    const [input, output] = [
      new ReadStream(openSync(TERMINAL_INPUT_PATH, 'r+')),
      new WriteStream(openSync(TERMINAL_OUTPUT_PATH, 'r+')),
    ];
    try {
      // Printed on a separate line, because the reporter redraws the last line.
      output.write(`\n  ${sanitizeLine(question)} [y/N]\n`);
      for await (const line of createInterface({ input, terminal: false })) return /^y(es)?$/i.test(line.trim());
      return false;
    } finally {
      input.destroy();
      output.end();
    }
  });
}
