import { definePageTests } from '../../support/page-tests.ts';

definePageTests({
  'A request that only the browser can see end': {
    page: `<button onclick="navigator.sendBeacon('/api/draft?status=500')">Beacon</button>
      <button onclick="fetch('/api/order?status=500&delay=150', { method: 'POST', keepalive: true }); location = 'next'">Order</button>
      <button onclick="fetch('/api/order?delay=150', { method: 'POST', keepalive: true }); location = 'next'">Accepted</button>
      <button onclick="onpagehide = () => navigator.sendBeacon('/api/draft?status=413'); location = 'next'">Close</button>
      <button onclick="callApi('POST', 'hang'); location = 'next'">Leave</button>
      <button onclick="worker.postMessage(0)">Delegate</button>
      <script>const worker = new Worker('worker.js')</script>`,
    pages: {
      next: '<h1>Next</h1>',
      'worker.js': `onmessage = () => fetch('/api/notes?status=500', { method: 'POST' })`,
    },
    scenarios: {
      'fails its action as a beacon': ['executeAction: Beacon  # action-failed: POST /api/draft'],
      'fails its action after its page has unloaded': [
        'executeAction: Order  # action-failed: 500',
        'expectScreen: Next',
      ],
      'succeeds after its page has unloaded': [
        'executeAction: Accepted',
        'assertSuccess: [request.completed: POST /api/order]',
      ],
      'fails its action from an unload handler': ['executeAction: Close  # action-failed: 413'],
      'fails its action if the navigation aborts it': ['executeAction: Leave  # action-failed: was aborted'],
      'fails its action from a worker': ['executeAction: Delegate  # action-failed: /api/notes'],
    },
  },
  'A mutating request': {
    page: `<button onclick="callApi('POST', 'status=403'); appendText('Saved')">Forbidden</button> <span class="badge bg-danger">Cancelled</span>
      <button onclick="callApi('POST', 'status=302&location=/api/login')">Expired</button>
      <button onclick="callApi('POST', 'status=422').then(() => (showToast('Email is taken').role = 'alert'))">Invite</button>
      <button onclick="callApi('POST', 'status=500').then(() => (showToast('Published').role = 'alert'))">Publish</button>
      <button onclick="let count = 3; const id = setInterval(() => { if (--count > 0) return; clearInterval(id); appendText('Sent'); callApi('PUT', 'status=500'); }, 50)">Count down</button>
      <button onclick="callGraphql('mutation Close { close }')">Mutate</button>
      <button onclick="callGraphql('query Issues { issues }')">Query</button>
      <button onclick="callApi('POST', 'status=401').then(() => callApi('POST', '', 'token')).then(() => callApi('POST'))">Refresh</button>
      <button onclick="callApi('POST', 'status=503').then(() => sleep(2000)).then(() => callApi('POST'))">Back off</button>
      <button onclick="fetch(otherOrigin + '/api/tasks').then(() => fetch(otherOrigin + '/api/tasks', { method: 'PUT' })).catch(() => {})">Cross-site</button>
      <button onclick="fetch(otherOrigin + '/api/collect?status=401', { method: 'POST' })">Track</button>
      <script>
        async function callGraphql(query) {
          const controller = new AbortController();
          const body = encodeURIComponent('{"data":null,"errors":[{"message":"Locked"}]}');
          const options = { method: 'POST', body: JSON.stringify({ query }), signal: controller.signal };
          await (await fetch('/api/graphql?type=application/json&body=' + body, options)).text();
          controller.abort();
        }
      </script>`,
    scenarios: {
      'fails with a 4xx status': [
        'executeAction: Forbidden  # action-failed: outcome: error',
        'expectText: Saved',
        'expectText: Cancelled',
      ],
      'explains a later check that fails': ['executeAction: Forbidden  # action-failed: 403', 'expectText: Published'],
      'fails although an alert announces success': ['executeAction: Publish  # action-failed', 'expectText: Published'],
      'fails at the end of a countdown': ['executeAction: Count down  # action-failed: PUT', 'expectText: Sent'],
      'fails when it is redirected to a login page': ['executeAction: Expired  # action-failed: login page'],
      'fails with an error envelope': ['executeAction: Mutate  # action-failed: GraphQL error: "Locked"'],
      'fails when CORS blocks it on a site that the page reads from': [
        'executeAction: Cross-site  # action-failed: CORS',
      ],
      'does not fail if it is expected, repeated with success, a query or third-party': [
        'executeAction: Forbidden',
        'assertSuccess: [{ request.completed: POST /api/things, status: 403 }]',
        'executeAction: Forbidden',
        'assertSuccess: [action.failed: Forbidden]',
        'executeAction: Invite',
        'expectText: Email is taken',
        'executeAction: Refresh',
        'executeAction: Back off',
        'executeAction: Query',
        'executeAction: Track',
      ],
      'does not satisfy outcome: error if its repeat succeeds': [
        'executeAction: Refresh, outcome: error  # signal-missing: repeated',
      ],
      'does not satisfy outcome: error if it is third-party': [
        'executeAction: Track, outcome: error  # signal-missing: firstPartyOrigins',
      ],
    },
  },
  'A slow mutating request': {
    page: `<button onclick="callApi('POST', 'hang')">Save</button>
      <button onclick="callApi('POST', 'delay=1200').then(() => (window.isSaved = true))">Slow</button>
      <button onclick="appendText(window.isSaved ? 'In order' : 'Overtaken')">Next</button>
      <button onclick="(async () => { for (const id of [1, 2, 3, 4, 5]) await callApi('DELETE', 'delay=300&status=' + (id < 5 ? 200 : 500), 'items/' + id); })()">Clear</button>`,
    settingsVariants: [{ stepTimeout: 800 }],
    scenarios: {
      'fails its action at the end': ['executeAction: Save  # action-failed: received no response'],
      'explains a later check that fails': [
        'executeAction: Save  # action-failed: received no response',
        'expectText: Saved',
      ],
      'delays the next action beyond the step timeout': [
        'executeAction: Slow',
        'executeAction: Next',
        'expectText: In order',
      ],
      'is awaited at the end of a batch that outlasts the step timeout': [
        'executeAction: Clear  # action-failed: /api/items/5',
      ],
    },
  },
  'An error message': {
    page: `<button onclick="showToast('Profile could not be saved').dataset.type = 'error'">Save</button>
      <button onclick="$('dialog').showModal()">Delete</button>
      <dialog><p class="alert alert-danger">This cannot be undone</p><form method="dialog"><button>Keep</button></form></dialog>
      <form method="post" action="rejected"><div><label>Name <input onblur="this.parentNode.nextSibling.textContent = 'Too short'"></label><p role="alert" class="error"></p></div><button>Register</button></form>
      <form method="post" action="accepted"><button>Add</button></form>`,
    pages: {
      rejected:
        '<form><div class="field error"><label>Name <input></label><ul class="errorlist"><li>Name is taken</ul></div><button>Register</button></form>',
      accepted: '<ul class="messagelist"><li class="success">Added</ul>',
    },
    scenarios: {
      'fails its action, although a check matches a part of it': [
        'executeAction: Save  # action-failed: could not be saved',
        'assertSuccess: [toast.contains: saved]',
      ],
      'fails a form that the server returns with field errors': [
        'executeAction: Register  # action-failed: Name is taken',
      ],
      'does not fail if it is checked in whole, a caution in a dialog, or the error of a field': [
        'executeAction: Save',
        'expectText: Profile could not be saved',
        'executeAction: Delete',
        'executeAction: Keep',
        'fillForm: { Name: A }',
        'executeAction: Register',
        'expectField: Name, error: taken',
      ],
      'is read by outcome on a server-rendered page': [
        'executeAction: Add, outcome: success',
        'back',
        'executeAction: Register, outcome: error',
      ],
    },
  },
  'An exception': {
    page: `<button id="refresh">Refresh</button>
      <script>document.write('<script src="' + otherOrigin + location.pathname + 'bundle.js"></' + 'script>')</script>`,
    pages: {
      'bundle.js': `refresh.onclick = async () => { await callApi('GET', 'delay=100'); window.report.reload(); }`,
      late: `<script>callApi('GET', 'delay=200').then((response) => response.rows.map(String))</script>`,
    },
    scenarios: {
      'fails an action whose handler another site served': ['executeAction: Refresh  # page-error: reload'],
      'fails the open step after a read': ['open: ~/late  # page-error: map'],
    },
  },
  'Absence on a broken page': {
    page: `<main><ul><li>Acme</ul></main>
      <button onclick="callApi('GET', 'status=500', 'customers').then(() => $('ul').replaceChildren())">Refetch</button>
      <button onclick="console.error(new TypeError('No rows')); $('main').innerHTML = '<p>Something went wrong</p>'">Crash</button>
      <button onclick="console.error(new Error('Harmless')); $('li').remove()">Remove</button>`,
    scenarios: {
      'fails after a failed read': [
        'executeAction: Refetch',
        'expectNoText: Acme  # expectation-failed: GET /api/customers',
      ],
      'fails in an error boundary': [
        'executeAction: Crash',
        'expectNoText: Acme  # expectation-failed: TypeError: No rows',
      ],
      'fails on an error document': [
        'open: "/api/page?status=404&body=Missing"',
        'expectAction: Add, state: absent  # expectation-failed: 404',
      ],
      'passes after a harmless log, a mocked failure, or a presence check on an error document': [
        'executeAction: Remove',
        'expectNoText: Acme',
        'mock: GET /api/customers, status: 500',
        'executeAction: Refetch',
        'expectNoText: Acme',
        'open: "/api/page?status=404&body=Missing"',
        'expectText: Missing',
        'expectNoText: Acme',
      ],
    },
  },
});
