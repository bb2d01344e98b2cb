import { definePageTests } from '../../support/page-tests.ts';

definePageTests({
  'A runtime event log that is only available by polling': {
    page: `<button data-ai-id="a-button" data-ai-action="flat" onclick="logEventAfterDelay({ type: 'action_completed', actionId: 'a-button', result: 'success' })">A</button>
      <button data-ai-action="nested" onclick="logEventAfterDelay({ type: 'action_completed', payload: { actionId: 'nested', result: 'error', error: 'Locked' } })">B</button>
      <button data-ai-action="once" onclick="this.onclick = null; logEventAfterDelay({ type: 'action_completed', actionId: 'once' })">C</button>
      <script>
        const log = [];
        window.__CORTEX_UI__ = { getRecentEvents: () => structuredClone(log) };
        const logEventAfterDelay = (event) => setTimeout(() => log.push({ ...event, timestamp: Date.now() }), 100);
      </script>`,
    scenarios: {
      'provides outcomes from flat and nested events': [
        'executeAction: flat, outcome: success',
        'assertSuccess: [action.completed: flat, event.emitted: action_completed]',
        'executeAction: nested, outcome: error',
        'assertSuccess: [{ action.failed: nested, message: Locked }]',
      ],
      'fails an action that completes with an error': ['executeAction: nested  # action-failed: Locked'],
      'does not count one event for two actions': [
        'executeAction: once, outcome: success',
        'executeAction: once, outcome: success  # signal-missing',
      ],
    },
  },
  'A runtime that logs its banners on every render': {
    page: `<button data-ai-action="keep" onclick="showBanner('kept', 'success', 'action_completed')">Keep</button>
      <button data-ai-action="drop" onclick="showBanner('dropped', 'error', 'action_completed')">Drop</button>
      <button data-ai-action="deny" onclick="showBanner('denied', 'error', 'action_failed')">Deny</button>
      <button data-ai-action="sort" onclick="appendText('Sorted')">Sort</button>
      <script>
        const log = [];
        window.__DOMGLYPH__ ??= { getRecentEvents: () => log };
        const showBanner = (aiId, aiStatus, aiEvent) => Object.assign(showToast(aiId).dataset, { aiId, aiStatus, aiEvent });
        new MutationObserver(() => {
          for (const { dataset } of document.querySelectorAll('[data-ai-event]')) log.unshift({ type: dataset.aiEvent, targetId: dataset.aiId, timestamp: Math.random() });
        }).observe(document.body, { subtree: true, childList: true });
      </script>`,
    scenarios: {
      'determines the outcome of the latest action only': [
        'executeAction: keep, outcome: success',
        'executeAction: deny, outcome: error',
        'executeAction: drop',
        'executeAction: sort, outcome: success  # signal-missing',
      ],
      'fails on action_failed': ['executeAction: deny  # action-failed'],
    },
  },
  'A page with data-ai attributes and no runtime': {
    page: `<main data-ai-module="leave"><form onsubmit="return false"><input data-ai-field="leave.days" data-ai-required="true">
      <input data-ai-field="leave.note" data-ai-label="Note"> <button data-ai-action="leave.ask" onclick="this.dataset.aiState = 'selected, success'">Ask</button></form></main>`,
    scenarios: {
      'exposes its screen and fields, and reports the outcome through data-ai-state': [
        'expectScreen: leave',
        'fillForm: { leave.days: 3, Note: none }, submit: true, outcome: success',
      ],
      'blocks submission of a form with an empty required field': [
        'fillForm: { Note: none }, submit: true  # missing-required: leave.days',
      ],
    },
  },
});
