import { IS_FIREFOX } from '../../support/browser.ts';
import { definePageTests } from '../../support/page-tests.ts';

definePageTests({
  'A failed mutating request': {
    page: `<button onclick="showToast('Saved'); callApi('POST', 'status=500&delay=200')">Optimistic</button>
      <button onclick="setTimeout(() => callApi('PUT', 'status=503'), 300)">Debounced</button>
      <button onclick="callApi('GET').then((r) => r.text()).then(() => sleep(60)).then(() => callApi('DELETE', 'status=500'))">Chained</button>
      <button onclick="const x = new XMLHttpRequest(); x.open('POST', '/api/a?status=500'); x.send()">Old school</button>
      <button onclick="callApi('POST', 'drop').catch(() => {})">Dropped</button>
      <button onclick="callApi('POST', 'status=422')">Invalid</button>
      <button onclick="fetch(otherOrigin + '/api/track?drop', { method: 'POST' }).catch(() => {})">Tracked</button>
      <button onclick="const c = new AbortController(); fetch('/api/a?hang', { method: 'POST', signal: c.signal }).catch(() => {}); c.abort()">Cancelled</button>
      <button onclick="const id = setInterval(() => { callApi('POST', 'status=500'); clearInterval(id); }, 100)">Reactive</button>
      <button onclick="callApi('POST').then(() => sleep(80)).then(() => callApi('POST', 'status=500'))">Twice</button>
      <a href="next">Onward</a>
      <form method="post" action="/api/form?status=500"><button>Classic</button></form>`,
    pages: { next: '<h1>Next</h1>' },
    scenarios: {
      'does not fail the scenario if it is expected or third-party': [
        'executeAction: Invalid, outcome: error',
        'assertSuccess: [{ request.completed: POST /api/things, status: 422 }]',
        'executeAction: Tracked',
        'executeAction: Dropped, outcome: error',
      ],
      'fails when the app aborts it': ['executeAction: Cancelled  # action-failed: was aborted'],
      'fails the last step': ['executeAction: Optimistic  # action-failed: 500'],
      'fails before a link navigation cancels it': [
        'executeAction: Optimistic  # action-failed',
        'executeAction: Onward',
      ],
      'fails before a reload cancels it': ['executeAction: Debounced  # action-failed: 503', 'reload'],
      'fails at the end of a promise chain': ['executeAction: Chained  # action-failed: DELETE'],
      'fails when it follows a successful request to the same URL': ['executeAction: Twice  # action-failed'],
      'fails through XMLHttpRequest': ['executeAction: Old school  # action-failed'],
      'fails through an interval that clears itself': ['executeAction: Reactive  # action-failed'],
      'fails on a network error': ['executeAction: Dropped  # action-failed: network'],
      'fails a native form submission': ['executeAction: Classic  # action-failed'],
    },
  },
  'A failing heartbeat': {
    page: `<button onclick="sleep(700).then(() => showToast('Saved'))">Save</button>
      <button onclick="setInterval(() => callApi('POST', 'status=500', 'live'), 100); sleep(400).then(() => appendText('Live'))">Go live</button>
      <script>
        setInterval(() => callApi('POST', 'status=500', 'beat'), 120);
        (async () => { for (;;) { await callApi('POST', 'status=500', 'loop').then((r) => r.text()); await sleep(150); } })();
        (function pollServer() { const x = new XMLHttpRequest(); x.open('POST', '/api/x?status=500'); x.onload = () => setTimeout(pollServer, 130); x.send(); })();
        (function updateTitle() { document.title = Date.now(); setTimeout(updateTitle, 200); })();
      </script>`,
    scenarios: {
      'neither fails an action nor delays an assertion': [
        'executeAction: Save',
        'assertSuccess: [toast.contains: Saved]',
        'expectNoText: Lost',
        'executeAction: Go live',
        'expectText: { exact: Live }',
      ],
      'is not attributed to the action as a signal': [
        'executeAction: Save',
        'assertSuccess: [{ request.completed: POST /api/beat, status: 500 }]  # signal-missing',
      ],
    },
  },
  'An uncaught error': {
    page: `<button onclick="Promise.reject(new Error('Nobody listens'))">Reject</button>
      <button onclick="setTimeout(() => { throw 'plain words' }, 200)">Later</button>
      <button onclick="document.body.append(Object.assign(document.createElement('script'), { src: otherOrigin + location.pathname + 'ad.js' }))">Advertise</button>`,
    pages: {
      // WebDriver BiDi reports no script for an unhandled rejection, so in Firefox every one fails the step.
      'ad.js': `appendText("Ad shown"); setTimeout(() => { throw new Error("Not ours") });
        ${IS_FIREFOX ? '' : 'Promise.reject(new Error("Nor this"))'}`,
      broken: '<script>nothing.here</script>',
    },
    scenarios: {
      'is ignored in a third-party script': ['executeAction: Advertise', 'expectText: Ad shown', 'expectNoText: Oops'],
      'fails the step as an unhandled rejection': ['executeAction: Reject  # page-error: Nobody listens'],
      'fails after the last step': ['executeAction: Later  # page-error: plain words'],
      'fails the open step when thrown during page load': ['open: ~/broken  # page-error'],
    },
  },
  'A reported outcome': {
    page: `<button data-ai-action="save" onclick="sleep(200).then(() => emitEvent('action_completed', { actionId: 'other' }))">Save</button>
      <button data-ai-action="send" onclick="sleep(200).then(() => emitEvent('action_completed', { actionId: 'send' }))">Send</button>
      <button data-ai-action="pay" onclick="this.outerHTML = '<button data-ai-action=pay data-ai-state=error>Pay</button>'">Pay</button>
      <button data-ai-action="hang" onclick="this.dataset.aiState = 'loading'">Hang</button>
      <button onclick="emitEvent('action_failed', { actionId: 'plain', message: 'No luck' })">Unmarked</button>
      <form onsubmit="return false"><label>Mail <input aria-invalid="true"></label><button>Join</button></form>
      <script>setTimeout(() => emitEvent('action_failed', { actionId: 'background-sync' }), 250)</script>`,
    scenarios: {
      'is attributed to the action that it identifies': [
        'executeAction: send, outcome: success',
        'executeAction: Join, outcome: error',
        'assertSuccess: [validation.failed: Mail]',
        'clickAction: hang',
        'expectAction: hang, state: loading',
      ],
      'is not attributed to a different action': ['executeAction: save, outcome: success  # signal-missing'],
      'is detected on a re-rendered button': ['executeAction: pay  # action-failed'],
      'is detected for a button without data-ai attributes': ['executeAction: Unmarked  # action-failed: No luck'],
      'is missing while the action remains in the loading state': [
        'executeAction: hang, timeout: 600ms  # action-failed: still loading',
      ],
    },
  },
  'A page load': {
    page: `<a href="/api/slow?delay=900&body=Arrived">Slow</a> <a href="/api/none?status=204">Nowhere</a>
      <script>onbeforeunload = (event) => event.preventDefault()</script>`,
    scenarios: {
      'has a separate timeout, and can be a 204 response': [
        'executeAction: Nowhere',
        'executeAction: Slow, timeout: 600ms',
        'expectText: Arrived',
      ],
      'fails on a server error': ['open: "/api/page?status=502"  # navigation-failed: 502'],
      'fails when there is no history entry': ['forward  # navigation-failed'],
    },
  },
});
