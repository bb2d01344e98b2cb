import { getVisibleText } from '../dom/text.ts';
import { isVisible } from '../dom/visibility.ts';
import { recordEvent } from '../event-buffer.ts';
import { getOrigin } from '../pending-work/async-context.ts';
import { getAnnotation } from '../read/annotations.ts';
import { createListDiffer, type Watcher } from './watcher.ts';

/**
 * The published CortexUI runtime logs these banners again on every render, so their outcomes are read from the DOM
 * instead.
 */
export const bannerIds = new Set<string>();

const diffBanners = createListDiffer<{ id?: string; event?: string; status?: string; message: string }>((banner) =>
  JSON.stringify(banner),
);

export const bannerWatcher: Watcher = {
  selector: '[data-ai-event]',
  processElements(elements) {
    for (const element of elements) bannerIds.add(getAnnotation(element, 'id') ?? '');
    const visibleBanners = elements.filter(isVisible).map((element) => ({
      id: getAnnotation(element, 'id'),
      event: getAnnotation(element, 'event'),
      status: getAnnotation(element, 'status'),
      message: getAnnotation(element, 'feedback') ?? getVisibleText(element),
    }));
    for (const { id, event = '', status, message } of diffBanners(visibleBanners).added) {
      recordEvent({ type: 'emitted', emitted: event, id, message });
      // `action_completed` is the default event of every banner, so only `status` indicates success.
      const isSuccess = event === 'action_completed' && status === 'success';
      if (isSuccess || event === 'action_failed')
        recordEvent({ type: 'outcome', ok: isSuccess, names: [], message, via: 'banner' }, getOrigin());
    }
  },
};
