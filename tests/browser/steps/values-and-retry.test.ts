import { IS_FIREFOX } from '../../support/browser.ts';
import { definePageTests } from '../../support/page-tests.ts';

const JSON_QUERY = `type=application/json&body=${encodeURIComponent('{"id":7}')}`;

definePageTests({
  values: {
    page: '<label>Start <input type="datetime-local"></label>',
    scenarios: {
      'numbers are compared as numbers': [
        'expectValue: "$1,000.30", equals: 1000.3, notEquals: "€1,000.30", greaterThan: 999, matches: { contains: ".3" }',
        'expectValue: "$1,000.30", lessThan: 1000.3 # expectation-failed: to be less than 1000.3, but it was "$1,000.30"',
      ],
      'text is not a number': ['expectValue: Pending, lessThan: 5 # invalid-value: "Pending" is not a number'],
      'extract needs a match': ['extract: { regex: "R-[0-9]+" }, from: Pending # expectation-failed: "Pending"'],
      'extract needs a match for a group': [
        'extract: { regex: "Q-([0-9]+)|R-([0-9]+)" }, from: R-12',
        'extract: { regex: "order ([0-9]+)?" }, from: order pending # expectation-failed: a group of',
      ],
      'a date-time field takes a time with an offset': [
        'fillForm: { Start: "2028-02-15T09:00:12+05:00" }',
        'expectField: Start, value: "2028-02-15T04:00Z"',
      ],
    },
  },
  'the bodies of a request': {
    page: `<button id="upload">Upload</button><button id="leave">Save and leave</button><button id="load">Load</button>
      <label>Password <input type="password" value="prefilled-password"></label><button id="login">Log in</button>
      <form method="post" action="/api/form"><input type="hidden" name="tag" value="a b"><button>Post</button></form>
      <script>
        const send = (body) => fetch('/api/orders?${JSON_QUERY}', { method: 'POST', body });
        $('#upload').onclick = () => { const form = new FormData(); form.set('photo', new File([], 'a.png')); send(form); };
        $('#leave').onclick = async () => { await (await send(new Blob(['{"quantity":3}']))).json(); location = 'done'; };
        $('#login').onclick = () => send(JSON.stringify({ password: $('[type=password]').value }));
        $('#load').onclick = () => fetch('/api/orders?${JSON_QUERY}');
      </script>`,
    pages: { done: 'Saved' },
    scenarios: {
      'form data, reads and native forms': [
        'executeAction: Upload',
        'assertSuccess: [{ request.completed: POST /api/orders, body: { photo: a.png } }]',
        'executeAction: Load',
        'assertSuccess: [{ request.completed: GET /api/orders, response: { id: 7 } }]',
        'executeAction: Post',
        `assertSuccess: [{ request.completed: POST /api/form, body: { tag: a b } }]${IS_FIREFOX ? ' # signal-missing: cannot be read' : ''}`,
      ],
      'retry does not submit a form again': [
        'executeAction: Post',
        'retry: 1s, steps: [reload] # navigation-failed: would submit its form again',
      ],
      'they outlast a navigation': [
        'executeAction: Save and leave',
        'expectText: Saved',
        'assertSuccess: [{ request.completed: POST /api/orders, body: { quantity: 3 }, response: { id: 7 } }]',
        'assertSuccess: [{ request.completed: POST /api/orders, body: { quantity: 4 } }] # signal-missing: body.quantity: expected 4, but it was 3',
      ],
      'a password that no step typed is masked': [
        'executeAction: Log in',
        'assertSuccess: [{ request.completed: POST /api/orders, body: { password: other } }], timeout: 100 # signal-missing: it was "•••"',
      ],
      'a request step': [
        `request: "GET /api/orders?${JSON_QUERY}", expect: { id: 8 } # expectation-failed: response.id: expected 8, but it was 7`,
      ],
    },
  },
  retry: {
    page: `<button onclick="callApi('POST', 'status=500&delay=100')">Start</button>
      <script>
        sessionStorage.loadCount = Number(sessionStorage.loadCount ?? 0) + 1;
        if (sessionStorage.loadCount >= 3) callApi('GET', 'delay=400').then(() => appendText('Export ready'));
      </script>`,
    scenarios: {
      'an attempt waits for the data that its page loads': [
        'retry: 20s, steps: [reload, { expectText: Export ready }]',
      ],
      "an earlier action's failure is not retried": [
        'executeAction: Start # action-failed: 500',
        'retry: 20s, steps: [reload, { expectText: Export ready }]',
      ],
    },
  },
});
