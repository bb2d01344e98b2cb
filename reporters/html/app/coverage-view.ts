import type {
  CoverageCount,
  CoverageReport,
  CoveredControl,
  ScreenCoverage,
  UncheckedAction,
} from '../../../src/model/coverage-report.ts';
import { renderBadge, renderCard, renderPaginatedList } from './components.ts';
import type { View } from './dom.ts';
import { type Child, createElement, formatPercent } from './dom.ts';

const formatCoveragePercent = ({ used, total }: CoverageCount): string =>
  total === 0 ? '–' : `${Math.floor((100 * used) / total)}%`;

export function countControls({ actions, fields }: ScreenCoverage): CoverageCount {
  const controls = [...actions, ...fields];
  return { used: controls.filter(({ used }) => used).length, total: controls.length };
}

function renderGauge(title: string, coverageCount: CoverageCount): HTMLElement {
  return renderCard(
    title,
    createElement(
      'p',
      { class: 'figure' },
      createElement('strong', {}, formatCoveragePercent(coverageCount)),
      ` ${coverageCount.used} of ${coverageCount.total}`,
    ),
    createElement(
      'div',
      { class: 'meter' },
      createElement('span', { style: `width:${formatPercent(coverageCount.used, coverageCount.total)}` }),
    ),
  );
}

function renderControlList(title: string, controls: CoveredControl[]): Child {
  const items = controls.map(({ id, label, in: containers, used }) =>
    createElement(
      'li',
      { class: used ? 'used passed' : 'unused', title: [...containers, label ?? id].join(' › ') },
      used && '✓ ',
      id,
    ),
  );
  return (
    items.length > 0 &&
    createElement(
      'div',
      { class: 'controls' },
      createElement('h3', {}, title),
      createElement('ul', { class: 'offered' }, items),
    )
  );
}

function renderScreenCard(screen: ScreenCoverage): HTMLElement {
  const { used, total } = countControls(screen);
  return createElement(
    'section',
    { class: 'card stack' },
    createElement(
      'div',
      { class: 'verdict' },
      createElement('p', {}, screen.screen),
      screen.visited ? renderBadge(`${used} of ${total} used`) : renderBadge('not visited', 'warning'),
      createElement('code', { class: 'muted' }, screen.routes.join(', ')),
    ),
    renderControlList('Actions', screen.actions),
    renderControlList('Fields', screen.fields),
  );
}

function renderUncheckedCard(uncheckedActions: UncheckedAction[]): Child {
  const renderItem = ({ action, file, line }: UncheckedAction): Child =>
    createElement('li', {}, `${action} `, createElement('span', { class: 'muted' }, `${file}:${line}`));
  return (
    uncheckedActions.length > 0 &&
    renderCard(
      'Actions executed without a subsequent assertion',
      renderPaginatedList(createElement('ul', { class: 'offered' }), uncheckedActions, renderItem),
    )
  );
}

export function createCoverageView({ totals, screens, unchecked }: CoverageReport): View {
  const renderView = (): HTMLElement =>
    createElement(
      'div',
      { class: 'page stack' },
      createElement(
        'div',
        { class: 'sides' },
        renderGauge('Screens visited', totals.screens),
        renderGauge('Actions used', totals.actions),
        renderGauge('Fields used', totals.fields),
      ),
      renderUncheckedCard(unchecked),
      renderPaginatedList(createElement('div', { class: 'stack' }), screens, renderScreenCard),
    );
  return { name: 'coverage', label: 'Coverage', count: formatCoveragePercent(totals.actions), renderView };
}
