import { recordEvent } from '../event-buffer.ts';
import { DECLARED_ACTION_SELECTOR } from '../read/actions.ts';
import { getAnnotation, getDeclaredIds, getDeclaredStates } from '../read/annotations.ts';
import { findClosestEntity } from '../read/entities.ts';
import { createListDiffer, type Watcher } from './watcher.ts';

const diffOutcomes = createListDiffer<{ names: string[]; ok: boolean; row?: string; message?: string }>(
  ({ names, ok, row }) => JSON.stringify([names, ok, row]),
);

export const actionStateWatcher: Watcher = {
  selector: `:is(${DECLARED_ACTION_SELECTOR},button[data-ai-id]):is([data-ai-state*=success],[data-ai-state*=error])`,
  processElements(elements) {
    const outcomes = elements.map((element) => {
      const row = findClosestEntity(element);
      return {
        names: getDeclaredIds(element),
        ok: !getDeclaredStates(element).includes('error'),
        row: row && getAnnotation(row, 'entity-id'),
        message: getAnnotation(element, 'result'),
      };
    });
    for (const { names, ok, message } of diffOutcomes(outcomes).added)
      recordEvent({ type: 'outcome', ok, names, message, via: 'state' });
  },
};
