import { StepFailure } from '../shared/failure.ts';
import { countElements } from './dom/tree.ts';

/** Reading a larger document can block its main thread for longer than the driver waits for a reply. */
const MAX_ELEMENT_COUNT = 100_000;

/** Throws `page-error`, which neither a condition nor a mode fallback treats as a negative result. */
export function assertPageSize(): void {
  const elementCount = countElements();
  if (elementCount <= MAX_ELEMENT_COUNT) return;
  throw new StepFailure({
    kind: 'page-error',
    message: `The ${window === top ? 'page' : 'frame'} has ${elementCount} elements, which exceeds the limit of ${MAX_ELEMENT_COUNT}`,
    hint: 'Test this screen with less data, or with a filter or pagination applied.',
  });
}
