import { type AffectedStep, type DriftChange, type DriftReport, SEVERITIES } from '../../../src/model/drift-report.ts';
import { formatCount } from '../../../src/shared/text.ts';
import type { ScenarioRow } from '../data.ts';
import { renderBadge, renderEmptyState, renderNotice, renderPaginatedList } from './components.ts';
import type { View } from './dom.ts';
import { type Child, createElement } from './dom.ts';
import { buildHref } from './url-state.ts';

const TOKEN_PATTERN = /[^\s,{}[\]]+|[\s,{}[\]]+/g;

/** Highlights each token of `line` that is absent from `unmatchedTokens`, and removes matched tokens from that map. */
function highlightAddedTokens(line: string, unmatchedTokens: Map<string, string[]>): Child {
  return line
    .match(TOKEN_PATTERN)
    ?.map((token) =>
      unmatchedTokens.get(token)?.pop() || !/[^\s,{}[\]]/.test(token) ? token : createElement('mark', {}, token),
    );
}

/** Renders one side of a diff, highlighting the tokens of `text` that are absent from `otherText`. */
function renderDiffSide(title: string, className: string, [text, otherText = '']: (string | undefined)[]): HTMLElement {
  const otherLines = new Set(otherText.split('\n'));
  const unmatchedTokens = Map.groupBy(otherText.match(TOKEN_PATTERN) ?? [], (token) => token);
  const renderLine = (line: string): HTMLElement =>
    createElement(
      'span',
      { class: otherLines.has(line) ? 'line' : `line changed ${className}` },
      otherText ? highlightAddedTokens(line, unmatchedTokens) : line,
    );
  const lines = text?.trimEnd().split('\n').map(renderLine);
  const body = lines ?? createElement('span', { class: 'line muted' }, 'not there');
  return createElement(
    'figure',
    { class: 'source' },
    createElement('figcaption', {}, title),
    createElement('pre', {}, body),
  );
}

function renderAffectedStep({ file, line, failed }: AffectedStep, scenarios: ScenarioRow[]): HTMLElement {
  const scenario = scenarios.findLast((candidate) => candidate.file === file && candidate.line <= line);
  const href = scenario && buildHref({ scenario: scenario.id });
  return createElement(
    'li',
    {},
    createElement('a', { href }, `${file}:${line}`),
    failed && [' ', renderBadge('failed here', 'failed')],
  );
}

function renderChangeCard(change: DriftChange, scenarios: ScenarioRow[]): Child {
  const { severity, rule, message, screen, alsoOn = [], before, after, affects } = change;
  return createElement(
    'section',
    { class: 'card stack' },
    createElement(
      'div',
      { class: 'verdict' },
      renderBadge(severity, severity),
      createElement('p', {}, message),
      createElement('code', { class: 'muted' }, `${rule} · ${[screen, ...alsoOn].join(', ')}`),
    ),
    (before || after) &&
      createElement(
        'div',
        { class: 'sides' },
        renderDiffSide('Before', 'failed', [before, after]),
        renderDiffSide('After', 'passed', [after, before]),
      ),
    affects.length > 0 &&
      createElement(
        'div',
        {},
        createElement('h3', {}, `Affects ${formatCount(affects.length, 'step')}`),
        createElement(
          'ul',
          { class: 'offered' },
          affects.map((step) => renderAffectedStep(step, scenarios)),
        ),
      ),
  );
}

export function createDriftView({ changes, compared, notes, snapshot }: DriftReport, scenarios: ScenarioRow[]): View {
  const sortedChanges = changes.toSorted(
    (left, right) => SEVERITIES.indexOf(left.severity) - SEVERITIES.indexOf(right.severity),
  );
  const renderView = (): HTMLElement =>
    createElement(
      'div',
      { class: 'page stack' },
      snapshot &&
        compared &&
        renderNotice('accent', 'This run was a snapshot, so the contracts now include these changes.'),
      notes.map((note) => renderNotice('', note)),
      changes.length === 0 &&
        renderEmptyState(
          compared ? 'The observed pages match the contracts.' : 'Nothing was compared with the contracts.',
        ),
      renderPaginatedList(createElement('div', { class: 'stack' }), sortedChanges, (change) =>
        renderChangeCard(change, scenarios),
      ),
    );
  return {
    name: 'drift',
    label: 'Drift',
    count: compared || changes.length > 0 ? String(changes.length) : '–',
    renderView,
  };
}
