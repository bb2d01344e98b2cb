import { formatDuration } from '../../../src/shared/duration.ts';
import type { Overview, ScenarioRow } from '../data.ts';
import { renderEmptyState, renderPaginatedList, renderStatusIcon } from './components.ts';
import type { View } from './dom.ts';
import { createElement, setChildren } from './dom.ts';
import { filterScenarios, renderFilterBar, syncFilterControls } from './filters.ts';
import { renderScenarioDetail } from './scenario-detail.ts';
import { buildHref, type UrlState } from './url-state.ts';

function renderListItem(scenario: ScenarioRow, filters: UrlState): HTMLElement {
  const { id, name, file, line, project, status, failure, durationMs } = scenario;
  return createElement(
    'li',
    {},
    createElement(
      'a',
      { href: buildHref({ ...filters, scenario: id }), 'data-id': id },
      renderStatusIcon(status),
      createElement('span', { class: 'name' }, name),
      createElement('span', { class: 'time' }, status !== 'skipped' && formatDuration(durationMs)),
      failure && createElement('span', { class: `why ${status}` }, failure.message),
      createElement('span', { class: 'where' }, `${file}:${line}`, project && ` · ${project}`),
    ),
  );
}

/** Makes the list a single tab stop, so that Tab moves from it to the detail pane. */
function markSelectedLink(list: HTMLElement, selectedScenario: ScenarioRow | undefined): void {
  const links = [...list.querySelectorAll('a')];
  const selectedLink = links.find((link) => link.dataset.id === selectedScenario?.id);
  for (const link of links) {
    link.ariaCurrent = link === selectedLink ? 'true' : null;
    link.tabIndex = link === (selectedLink ?? links[0]) ? 0 : -1;
  }
  selectedLink?.scrollIntoView({ block: 'nearest' });
}

/**
 * Creates the scenario list and detail pane. The default selection is the first scenario; failed scenarios sort first.
 */
export function createScenariosView({ scenarios }: Overview): View {
  const filterBar = renderFilterBar(scenarios);
  const list = createElement('nav', { class: 'list', 'aria-label': 'Scenarios' });
  const detailPane = createElement('article', { class: 'detail stack', tabindex: 0, 'aria-label': 'Scenario' });
  let filteredList: { key: string; rows: ScenarioRow[] } | undefined;
  let selectedScenario: ScenarioRow | undefined;

  async function updateView({ scenario: id, ...filters }: UrlState): Promise<void> {
    syncFilterControls(filterBar, filters);
    if (filteredList?.key !== buildHref(filters)) {
      filteredList = { key: buildHref(filters), rows: filterScenarios(scenarios, filters) };
      setChildren(
        list,
        renderPaginatedList(createElement('ul'), filteredList.rows, (row) => renderListItem(row, filters)),
      );
    }
    const requestedScenario = id ? scenarios.find((scenario) => scenario.id === id) : filteredList.rows[0];
    selectedScenario = requestedScenario;
    markSelectedLink(list, requestedScenario);
    const content = requestedScenario
      ? await renderScenarioDetail(requestedScenario)
      : renderEmptyState(id ? 'Scenario not found in this run.' : 'No scenario matches.');
    if (selectedScenario !== requestedScenario) return;
    setChildren(detailPane, content);
    detailPane.scrollTop = 0;
  }

  const element = createElement(
    'div',
    { class: 'split' },
    createElement('div', { class: 'side' }, filterBar, list),
    detailPane,
  );
  const renderView = (urlState: UrlState): HTMLElement => {
    void updateView(urlState);
    return element;
  };
  return { name: 'scenarios', label: 'Scenarios', count: String(scenarios.length), renderView };
}
