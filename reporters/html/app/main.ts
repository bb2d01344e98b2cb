import { formatRunStatus } from '../../run-status.ts';
import { renderNotice } from './components.ts';
import { createCoverageView } from './coverage-view.ts';
import { createElement, setChildren } from './dom.ts';
import { createDriftView } from './drift-view.ts';
import { loadOverview } from './embedded-data.ts';
import { renderHeader } from './header.ts';
import { handleKeyDown } from './keyboard.ts';
import { createMapView } from './map-view.ts';
import { createScenariosView } from './scenarios-view.ts';
import { buildHref, readUrlState, updateUrlState } from './url-state.ts';

async function startApp(): Promise<void> {
  const overview = await loadOverview();
  const defaultView = createScenariosView(overview);
  const { drift, coverage, scenarios } = overview;
  const views = [
    defaultView,
    ...(drift ? [createDriftView(drift, scenarios)] : []),
    ...(coverage?.screens.length ? [createCoverageView(coverage), createMapView(coverage)] : []),
  ];
  // If only drift failed the run, the drift view opens first.
  if (!location.hash && drift?.failed && !scenarios.some(({ status }) => status === 'failed'))
    updateUrlState({ view: 'drift' });
  const tabs = views.map(({ name, label, count }) =>
    createElement('a', { href: buildHref({ view: name }) }, label, createElement('span', {}, count)),
  );
  const mainElement = createElement('main');
  const errors = overview.errors.map((error) => renderNotice('failed', error));

  function showCurrentView(): void {
    const urlState = readUrlState();
    const view = views.find(({ name }) => name === urlState.view) ?? defaultView;
    for (const [index, tab] of tabs.entries()) tab.ariaCurrent = views[index] === view ? 'page' : null;
    const element = view.renderView(urlState);
    if (!mainElement.contains(element)) setChildren(mainElement, element);
  }

  document.title = `${formatRunStatus(overview)} · cortex-test`;
  document.body.prepend(
    renderHeader(overview, tabs),
    createElement('div', { class: 'errors' }, ...errors),
    mainElement,
  );
  addEventListener('hashchange', showCurrentView);
  addEventListener('keydown', handleKeyDown);
  showCurrentView();
}

void startApp();
