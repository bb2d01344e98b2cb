import type { ReportedFailure } from '../../../src/model/run-results.ts';
import type { SourceExcerpt } from '../../../src/model/timeline.ts';
import { formatActorSuffix, getAncestorSteps } from '../../../src/model/timeline.ts';
import type { BoundingBox, ExcerptCell, TableExcerpt } from '../../../src/shared/failure.ts';
import type { EmbeddedAttempt } from '../data.ts';
import { renderBadge, renderNotice } from './components.ts';
import { type Child, createElement, formatPercent } from './dom.ts';
import { getScreenshotUrl } from './embedded-data.ts';

function renderCodeFrame({ firstLine, lines }: SourceExcerpt, failedLine: number): HTMLElement {
  const rows = lines.map((text, offset) => {
    const line = firstLine + offset;
    return createElement('span', { class: line === failedLine ? 'line faulty' : 'line', 'data-line': line }, text);
  });
  return createElement('pre', { tabindex: 0 }, createElement('code', {}, rows));
}

function renderSource({ excerpt, steps }: EmbeddedAttempt, { file, line, step }: ReportedFailure): HTMLElement {
  const callers = getAncestorSteps(steps[step ?? -1], steps).map(
    ({ source: position, verb }) =>
      position && createElement('div', {}, `from ${position.file}:${position.line} (${verb})`),
  );
  return createElement(
    'figure',
    { class: 'source' },
    createElement('figcaption', {}, `${file}:${line}${formatActorSuffix(steps[step ?? -1])}`, callers),
    excerpt && renderCodeFrame(excerpt, line),
  );
}

function renderTargetHighlight(
  { x, y, width, height }: BoundingBox,
  { naturalWidth, naturalHeight }: HTMLImageElement,
): HTMLElement {
  const highlight = createElement('span', { class: 'target', role: 'img', 'aria-label': 'The target' });
  highlight.style.inset = `${formatPercent(y, naturalHeight)} auto auto ${formatPercent(x, naturalWidth)}`;
  highlight.style.width = formatPercent(width, naturalWidth);
  highlight.style.height = formatPercent(height, naturalHeight);
  return highlight;
}

function renderScreenshot(hash: string, description: string, boundingBox?: BoundingBox): HTMLElement {
  const screenshotUrl = getScreenshotUrl(hash);
  if (!screenshotUrl) return renderNotice('', 'Screenshot omitted: the screenshot size limit was exceeded.');
  const image = createElement('img', {
    src: screenshotUrl,
    alt: description,
    load: () => boundingBox && zoomButton.append(renderTargetHighlight(boundingBox, image)),
  });
  const toggleZoom = (): void => zoomButton.setAttribute('aria-pressed', String(zoomButton.ariaPressed !== 'true'));
  const zoomButton = createElement(
    'button',
    { class: 'screenshot', title: 'Enlarge', 'aria-pressed': 'false', click: toggleZoom },
    image,
  );
  return zoomButton;
}

function renderExcerptCell({ text, expected }: ExcerptCell): HTMLElement {
  if (expected === undefined) return createElement('td', {}, text);
  return createElement('td', { class: 'differs' }, createElement('mark', {}, text || '""'), ` expected ${expected}`);
}

function renderTableExcerpt({ caption, headers, rows }: TableExcerpt): HTMLElement {
  const headerCells = ['#', ...headers].map((header) => createElement('th', { scope: 'col' }, header));
  const bodyRows = rows.map(({ label, cells, note }) =>
    createElement(
      'tr',
      { class: note ? 'differs' : '' },
      createElement('th', { scope: 'row' }, [label, note].filter(Boolean).join(' ')),
      cells.map(renderExcerptCell),
    ),
  );
  return createElement(
    'div',
    { class: 'table-excerpt', tabindex: 0 },
    createElement(
      'table',
      {},
      createElement('caption', {}, caption),
      createElement('thead', {}, createElement('tr', {}, headerCells)),
      createElement('tbody', {}, bodyRows),
    ),
  );
}

function renderFailureImages({ imageHashes = [] }: EmbeddedAttempt, { images }: ReportedFailure): Child {
  const figures = images?.map(({ label }, index) => {
    const hash = imageHashes[index];
    return (
      hash &&
      createElement('figure', {}, createElement('figcaption', {}, label), renderScreenshot(hash, `The ${label} image`))
    );
  });
  return figures && createElement('div', { class: 'comparison' }, figures);
}

export function renderFailurePanel(attempt: EmbeddedAttempt): Child {
  const { failure } = attempt;
  if (!failure) return undefined;
  const candidateItems = failure.offered?.map((candidate) => createElement('li', {}, candidate)) ?? [];
  return createElement(
    'section',
    { class: 'card failure', 'aria-label': 'Failure' },
    createElement(
      'div',
      { class: 'verdict' },
      renderBadge(failure.kind, 'failed'),
      createElement('p', {}, failure.message),
    ),
    failure.table && renderTableExcerpt(failure.table),
    createElement(
      'div',
      { class: 'evidence' },
      createElement(
        'div',
        { class: 'facts' },
        renderSource(attempt, failure),
        failure.hint &&
          createElement('p', { class: 'notice accent' }, createElement('strong', {}, 'Hint: '), failure.hint),
      ),
      attempt.screenshot && renderScreenshot(attempt.screenshot, 'The page at the failure', failure.box),
    ),
    renderFailureImages(attempt, failure),
    candidateItems.length > 0 && [
      createElement('h3', {}, failure.kind === 'page-error' ? 'Its stack' : 'The page offered'),
      createElement('ul', { class: 'offered' }, candidateItems),
    ],
  );
}
