import { join } from 'node:path';

/** The quoted paths of two files for `fillForm` steps. */
export const [CSV_FILE, TEXT_FILE] = ['sales.csv', 'notes.txt'].map((name) =>
  JSON.stringify(join(import.meta.dirname, 'uploads', name)),
);
