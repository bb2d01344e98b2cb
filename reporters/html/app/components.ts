import type { TestStatus } from '../../../src/model/run-results.ts';
import type { TimelineStep } from '../../../src/model/timeline.ts';
import { type Child, createElement, createSvgElement } from './dom.ts';

type IconStatus = TestStatus | TimelineStep['status'];

const STATUS_PATHS: Record<IconStatus, string> = {
  passed: 'M4.8 8.3l2.2 2.2 4.2-4.6',
  failed: 'M5.5 5.5l5 5M10.5 5.5l-5 5',
  flaky: 'M4.3 8.8c1.2-2.6 2.5-2.2 3.7-.8s2.5 1.8 3.7-.8',
  skipped: 'M5 8h6',
  retried: 'M10.6 9.5a3 3 0 1 1-.3-3.4M10.8 4.3v2.2H8.6',
  interrupted: 'M6.3 5v6M9.7 5v6',
};

/** Each status has its own shape, so that it does not depend on color alone. */
export function renderStatusIcon(status: IconStatus): SVGElement {
  return createSvgElement(
    'svg',
    { class: `icon ${status}`, viewBox: '0 0 16 16', role: 'img', 'aria-label': status },
    createSvgElement('circle', { cx: 8, cy: 8, r: 8 }),
    createSvgElement('path', { d: STATUS_PATHS[status] }),
  );
}

export function renderBadge(text: string, className = ''): HTMLElement {
  return createElement('span', { class: `badge ${className}` }, text);
}

export function renderCard(title: Child, ...content: Child[]): HTMLElement {
  return createElement('section', { class: 'card' }, createElement('h3', {}, title), content);
}

export function renderNotice(className: string, text: string): HTMLElement {
  return createElement('p', { class: `notice ${className}` }, text);
}

export function renderEmptyState(text: string): HTMLElement {
  return createElement('p', { class: 'empty' }, text);
}

/** Appends `items` to `list` one page at a time, to limit the initial rendering cost. */
export function renderPaginatedList<Item>(
  list: HTMLElement,
  items: Item[],
  renderItem: (item: Item) => Child,
  pageSize = 200,
): Child {
  let renderedCount = 0;
  const renderNextPage = (): void => {
    const page = createElement('div', {}, items.slice(renderedCount, renderedCount + pageSize).map(renderItem));
    const firstLink = page.querySelector('a');
    list.append(...page.childNodes);
    if (renderedCount > 0) firstLink?.focus();
    renderedCount += pageSize;
    moreButton.hidden = renderedCount >= items.length;
    moreButton.textContent = `Show more (${items.length - renderedCount} left)`;
  };
  const moreButton = createElement('button', { class: 'more', click: renderNextPage });
  renderNextPage();
  return [list, moreButton];
}
