import { countScenariosByStatus, TEST_STATUSES } from '../../../src/model/run-results.ts';
import type { ScenarioRow } from '../data.ts';
import { renderStatusIcon } from './components.ts';
import { type Child, createElement } from './dom.ts';
import { readUrlState, type UrlState, updateUrlState } from './url-state.ts';

/** Returns the `scenarios` that match the filters, failures first. */
export function filterScenarios(scenarios: ScenarioRow[], { q = '', status, project, tag }: UrlState): ScenarioRow[] {
  const words = q.toLowerCase().split(/\s+/);
  const containsAllWords = ({ name, file, line, tags, failure }: ScenarioRow): boolean => {
    const text = [name, `${file}:${line}`, ...tags, failure?.kind, failure?.message].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return scenarios
    .filter((scenario) => (!status || scenario.status === status) && (!project || scenario.project === project))
    .filter((scenario) => (!tag || scenario.tags.includes(tag)) && containsAllWords(scenario))
    .sort((left, right) => TEST_STATUSES.indexOf(left.status) - TEST_STATUSES.indexOf(right.status));
}

function applyFilterControl({ target }: Event): void {
  const { name, value } = target as HTMLInputElement;
  updateUrlState({ [name]: value, scenario: undefined });
}

function renderFilterSelect(name: 'project' | 'tag', values: string[], minOptionCount: number): Child {
  const options = [...new Set(values)]
    .filter(Boolean)
    .sort()
    .map((value) => createElement('option', { value }, value));
  const defaultOption = createElement('option', { value: '' }, `All ${name}s`);
  return (
    options.length >= minOptionCount &&
    createElement(
      'select',
      { name, 'aria-label': `Filter by ${name}`, change: applyFilterControl },
      defaultOption,
      options,
    )
  );
}

export function renderFilterBar(scenarios: ScenarioRow[]): HTMLElement {
  const counts = countScenariosByStatus(scenarios);
  const chips = TEST_STATUSES.filter((status) => counts[status] > 0).map((status) => {
    const toggleStatusFilter = (): void =>
      updateUrlState({ status: readUrlState().status === status ? undefined : status, scenario: undefined });
    const attributes = {
      class: 'chip',
      value: status,
      'aria-label': `${counts[status]} ${status}`,
      click: toggleStatusFilter,
    };
    return createElement('button', attributes, renderStatusIcon(status), `${counts[status]} ${status}`);
  });
  return createElement(
    'div',
    { class: 'filters', role: 'search' },
    createElement('input', {
      type: 'search',
      name: 'q',
      placeholder: 'Search  ( / )',
      'aria-label': 'Search',
      input: applyFilterControl,
    }),
    createElement(
      'div',
      { class: 'chips' },
      chips,
      renderFilterSelect(
        'project',
        scenarios.map(({ project }) => project),
        2,
      ),
      renderFilterSelect(
        'tag',
        scenarios.flatMap(({ tags }) => tags),
        1,
      ),
    ),
  );
}

export function syncFilterControls(filterBar: HTMLElement, urlState: UrlState): void {
  for (const chip of filterBar.querySelectorAll('button')) chip.ariaPressed = String(chip.value === urlState.status);
  for (const control of filterBar.querySelectorAll<HTMLInputElement>('[name]')) {
    const value = urlState[control.name as keyof UrlState] ?? '';
    if (control.value !== value) control.value = value;
  }
}
