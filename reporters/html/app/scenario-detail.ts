import { formatDuration } from '../../../src/shared/duration.ts';
import type { EmbeddedAttempt, ScenarioRow } from '../data.ts';
import { renderBadge, renderEmptyState, renderNotice, renderStatusIcon } from './components.ts';
import { type Child, createElement, setChildren } from './dom.ts';
import { loadAttempts } from './embedded-data.ts';
import { renderFailurePanel } from './failure.ts';
import { buildHref } from './url-state.ts';
import { renderTimelineCard } from './waterfall.ts';

function renderAttempt(attempt: EmbeddedAttempt, scenario: ScenarioRow): Child {
  const shouldExplainEmptyTimeline = scenario.status !== 'skipped' && !attempt.failure;
  return [
    attempt.warnings.map((warning) => renderNotice('flaky', warning)),
    renderFailurePanel(attempt),
    renderTimelineCard(attempt, scenario.file) ??
      (shouldExplainEmptyTimeline && renderEmptyState('This test ran no cortex step, so it has no timeline.')),
  ];
}

/** Renders `attempts` with the first failed attempt selected, so that a flaky scenario shows its failure. */
function renderAttempts(attempts: EmbeddedAttempt[], scenario: ScenarioRow): Child {
  const body = createElement('div', { class: 'stack' });
  const showAttempt = (selectedAttempt: EmbeddedAttempt): void => {
    for (const [index, button] of buttons.entries()) button.ariaPressed = String(attempts[index] === selectedAttempt);
    setChildren(body, renderAttempt(selectedAttempt, scenario));
  };
  const buttons = attempts.map((attempt, index) => {
    const status = attempt.failure ? 'failed' : 'passed';
    return createElement(
      'button',
      { class: 'chip', click: () => showAttempt(attempt) },
      renderStatusIcon(status),
      `Attempt ${index + 1}`,
    );
  });
  const initialAttempt = attempts.find(({ failure }) => failure) ?? attempts.at(-1);
  if (initialAttempt) showAttempt(initialAttempt);
  return [
    attempts.length > 1 && createElement('div', { class: 'chips', role: 'group', 'aria-label': 'Attempts' }, buttons),
    body,
  ];
}

export async function renderScenarioDetail(scenario: ScenarioRow): Promise<Child> {
  const { id, name, file, line, project, tags, status, skipReason, durationMs } = scenario;
  return [
    createElement(
      'header',
      {},
      createElement(
        'h2',
        {},
        renderStatusIcon(status),
        createElement('a', { href: buildHref({ scenario: id }), title: 'Link to this scenario' }, name),
      ),
      createElement(
        'p',
        { class: 'meta' },
        createElement('code', {}, `${file}:${line}`),
        createElement('span', {}, formatDuration(durationMs)),
        [project, ...tags].map((label) => label && renderBadge(label)),
      ),
    ),
    status === 'skipped' && renderNotice('', skipReason ? `Skipped: ${skipReason}` : 'Skipped'),
    renderAttempts(await loadAttempts(scenario), scenario),
  ];
}
