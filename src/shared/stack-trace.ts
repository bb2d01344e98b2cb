import { fileURLToPath } from 'node:url';
import type { SourcePosition } from './diagnostics.ts';

const STACK_FRAME_PATTERN = /^\s+at (?:async )?(?:.*? \()?((?:file:|[A-Z]:)?[\\/].*):(\d+):(\d+)\)?$/gim;

/** Returns the position of each frame of a V8 `stack` that is in a file, innermost first. */
export function parseStackPositions(stack = ''): SourcePosition[] {
  return [...stack.matchAll(STACK_FRAME_PATTERN)].map(([, file = '', line, column]) => ({
    file: file.startsWith('file:') ? fileURLToPath(file) : file,
    line: Number(line),
    column: Number(column),
  }));
}
