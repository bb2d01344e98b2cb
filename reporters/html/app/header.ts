import { countScenariosByStatus, TEST_STATUSES } from '../../../src/model/run-results.ts';
import { formatDuration } from '../../../src/shared/duration.ts';
import { formatRunStatus } from '../../run-status.ts';
import type { Overview } from '../data.ts';
import { renderStatusIcon } from './components.ts';
import { type Child, createElement, createSvgElement } from './dom.ts';

function renderThemeButton(): HTMLElement {
  const { style } = document.documentElement;
  const toggleTheme = (): void => {
    const isDark = style.colorScheme
      ? style.colorScheme === 'dark'
      : matchMedia('(prefers-color-scheme: dark)').matches;
    style.colorScheme = isDark ? 'light' : 'dark';
  };
  const icon = createSvgElement(
    'svg',
    { viewBox: '0 0 16 16' },
    createSvgElement('circle', { cx: 8, cy: 8, r: 6.5 }),
    createSvgElement('path', { d: 'M8 1.5a6.5 6.5 0 0 1 0 13z' }),
  );
  return createElement(
    'button',
    { class: 'theme', 'aria-label': 'Switch between light and dark', click: toggleTheme },
    icon,
  );
}

export function renderHeader(overview: Overview, tabs: Child): HTMLElement {
  const counts = countScenariosByStatus(overview.scenarios);
  const startTime = new Date(overview.startedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  const statusSegments = TEST_STATUSES.map(
    (status) => counts[status] > 0 && createElement('span', { class: status, style: `flex:${counts[status]}` }),
  );
  return createElement(
    'header',
    { class: 'top' },
    renderStatusIcon(overview.exitCode === 0 ? 'passed' : 'failed'),
    createElement(
      'div',
      {},
      createElement('h1', {}, formatRunStatus(overview)),
      createElement('p', { class: 'muted' }, `cortex-test · ${startTime} · ${formatDuration(overview.durationMs)}`),
    ),
    createElement('nav', { class: 'tabs', 'aria-label': 'Views' }, tabs),
    renderThemeButton(),
    createElement('div', { class: 'shares' }, statusSegments),
  );
}
