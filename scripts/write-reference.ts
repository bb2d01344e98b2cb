// Writes docs/reference.md from the built step and signal schemas.
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

const toolingModule: typeof import('../src/tooling.ts') = await import(pathToFileURL('dist/tooling.js').href);
writeFileSync('docs/reference.md', toolingModule.generateReferencePage());
