import type { CoverageReport, ScreenCoverage, ScreenLink } from '../../../src/model/coverage-report.ts';
import { truncateText } from '../../../src/shared/text.ts';
import { renderBadge, renderCard } from './components.ts';
import { countControls } from './coverage-view.ts';
import type { View } from './dom.ts';
import { type Child, createElement, createSvgElement, setChildren } from './dom.ts';
import { computeMapLayout, type GridPosition } from './map-layout.ts';
import { buildHref, type UrlState } from './url-state.ts';

const NODE_SIZE = { width: 180, height: 54 };
const CELL_SIZE = { width: 330, height: 78 };
const MARGIN_PX = 12;

function getTopLeftCorner({ column, row }: GridPosition = { column: 0, row: 0 }): [number, number] {
  return [MARGIN_PX + column * CELL_SIZE.width, MARGIN_PX + row * CELL_SIZE.height];
}

function renderScreenNode(
  name: string,
  position: GridPosition,
  screen: ScreenCoverage | undefined,
  isSelected: boolean,
): SVGElement {
  const { used, total } = screen ? countControls(screen) : { used: 0, total: 0 };
  const href = buildHref({ view: 'map', screen: isSelected ? undefined : name });
  return createSvgElement(
    'a',
    {
      href,
      class: screen?.visited ? 'screen' : 'screen unvisited',
      'aria-label': name,
      'aria-current': isSelected,
      transform: `translate(${getTopLeftCorner(position)})`,
    },
    createSvgElement('title', {}, name),
    createSvgElement('rect', { ...NODE_SIZE, rx: 9 }),
    createSvgElement('text', { x: 12, y: 21, class: 'name' }, truncateText(name, 21)),
    createSvgElement('text', { x: 12, y: 37 }, truncateText(screen?.routes[0] ?? '', 23)),
    createSvgElement('path', { d: `M12 46h${NODE_SIZE.width - 24}`, class: 'total' }),
    used > 0 && createSvgElement('path', { d: `M12 46h${((NODE_SIZE.width - 24) * used) / total}`, class: 'used' }),
  );
}

function renderEdge(from: GridPosition | undefined, to: GridPosition, actions: string[]): Child {
  const [[fromX, fromY], [toX, toY]] = [getTopLeftCorner(from), getTopLeftCorner(to)];
  const [x, y, endY] = [fromX + NODE_SIZE.width, fromY + NODE_SIZE.height / 2, toY + NODE_SIZE.height / 2];
  const label =
    truncateText(actions[0] ?? '', actions.length > 1 ? 13 : 16) +
    (actions.length > 1 ? ` +${actions.length - 1}` : '');
  return [
    createSvgElement('path', {
      class: 'way',
      d: `M${x} ${y}c20 0 8 ${endY - y} 32 ${endY - y}H${toX - 2}m-6 -4l6 4l-6 4`,
    }),
    createSvgElement('text', { x: toX - 10, y: endY - 7, 'text-anchor': 'end' }, label),
  ];
}

function renderGraph({ screens, links }: CoverageReport, selectedScreen: string | undefined): SVGElement {
  const transitions = links.filter(({ from, to }) => from !== to);
  const names = new Set([...screens.map(({ screen }) => screen), ...transitions.flatMap(({ from, to }) => [from, to])]);
  const positions = computeMapLayout([...names], transitions);
  const corners = [...positions.values()].map(getTopLeftCorner);
  const width = Math.max(0, ...corners.map(([x]) => x)) + NODE_SIZE.width + MARGIN_PX;
  const height = Math.max(0, ...corners.map(([, y]) => y)) + NODE_SIZE.height + MARGIN_PX;
  const graphElements = [...positions].map(([name, position]) => {
    const actions = transitions
      .filter(({ from, to }) => from === position.parent && to === name)
      .map(({ action }) => action);
    const node = renderScreenNode(
      name,
      position,
      screens.find(({ screen }) => screen === name),
      name === selectedScreen,
    );
    return [position.parent !== undefined && renderEdge(positions.get(position.parent), position, actions), node];
  });
  // The graph scales to its container down to 70% of `width`. A narrower container scrolls.
  const style = `max-width:${width}px;min-width:${0.7 * width}px`;
  return createSvgElement(
    'svg',
    { class: 'map', viewBox: `0 0 ${width} ${height}`, style, role: 'group', 'aria-label': 'Map of screens' },
    graphElements,
  );
}

function renderLinkRow({ from, action, to, writes }: ScreenLink): HTMLElement {
  const cells = [
    from,
    [createElement('code', {}, action), writes && [' ', renderBadge('writes', 'warning')]],
    from === to ? createElement('span', { class: 'muted' }, 'stays') : to,
  ];
  return createElement(
    'tr',
    {},
    cells.map((cell) => createElement('td', {}, cell)),
  );
}

function renderLinkTable(links: ScreenLink[], selectedScreen: string | undefined): Child {
  const rows = links
    .filter(({ from, to }) => (selectedScreen ? from === selectedScreen || to === selectedScreen : from !== to))
    .map(renderLinkRow);
  const headerRow = createElement(
    'tr',
    {},
    ['On', 'Action', 'Leads to'].map((text) => createElement('th', {}, text)),
  );
  return (
    rows.length > 0 &&
    renderCard(
      selectedScreen ? `Transitions to and from ${selectedScreen}` : 'All transitions',
      createElement('table', { class: 'ways' }, headerRow, rows),
    )
  );
}

export function createMapView(coverage: CoverageReport): View {
  const page = createElement('div', { class: 'page stack' });
  const renderView = ({ screen }: UrlState): HTMLElement => {
    const hadFocus = page.contains(document.activeElement);
    setChildren(
      page,
      renderCard(
        'The shortest way to each screen',
        createElement('div', { class: 'scroll' }, renderGraph(coverage, screen)),
      ),
      renderLinkTable(coverage.links, screen),
    );
    if (hadFocus) page.querySelector<SVGElement>('[aria-current]')?.focus();
    return page;
  };
  return { name: 'map', label: 'Map', count: String(coverage.screens.length), renderView };
}
