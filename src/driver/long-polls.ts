import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The requests that were classified as long polls. With a `directory`, the workers of a run share them. */
export class LongPolls {
  readonly keys = new Set<string>();

  constructor(private readonly directory?: string) {
    if (!directory || !existsSync(directory)) return;
    for (const fileName of readdirSync(directory)) this.keys.add(readFileSync(join(directory, fileName), 'utf8'));
  }

  /** Returns true if `key` is new to the run. */
  addKey(key: string): boolean {
    if (this.keys.has(key)) return false;
    this.keys.add(key);
    if (!this.directory) return true;
    mkdirSync(this.directory, { recursive: true, mode: 0o700 });
    try {
      writeFileSync(join(this.directory, createHash('sha256').update(key).digest('hex')), key, { flag: 'wx' });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
      throw error;
    }
  }
}
