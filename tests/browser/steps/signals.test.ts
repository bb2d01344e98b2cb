import { definePageTests } from '../../support/page-tests.ts';

definePageTests({
  'A toast': {
    page: `<div id="tray" aria-live="polite"><p>Saved before</p></div>
      <div id="flash" class="alert" hidden>Shown by a class</div>
      <div id="quiet" role="status" style="position: absolute; width: 1px; height: 1px; overflow: hidden"></div>
      <button onclick="$('#tray').insertAdjacentHTML('beforeend', '<p>Deleted <b>two</b></p>')">Add</button>
      <button onclick="$('#tray').innerHTML += ''">Redraw</button>
      <button onclick="$('#flash').hidden = false; setTimeout(() => $('#flash').hidden = true, 30)">Flash</button>
      <button onclick="let n = 9; const t = showToast('Sent, undo in 9'); setInterval(() => t.textContent = 'Sent, undo in ' + --n, 100)">Send</button>
      <div aria-live="polite"><table><tr><td id="cell"></table></div> <button onclick="$('#cell').textContent = 'Archived'">Archive</button>
      <button onclick="window.last?.remove(); (window.last = showToast('Copied')).animate({ opacity: [0, 1] }, 200)">Copy</button>
      <button onclick="$('#quiet').textContent = 'Whispered'">Whisper</button>
      <button onclick="showToast('Off we go'); location = otherOrigin + location.pathname + 'next'">Leave</button>`,
    pages: { next: '<h1>Next</h1>' },
    scenarios: {
      'matches when it appears after the action': [
        'executeAction: Add',
        'assertSuccess: [toast.contains: { exact: Deleted two }]',
        'executeAction: Flash',
        'assertSuccess: [toast.contains: by a class, toast.closed: by a class]',
        'executeAction: Leave',
        'assertSuccess: [toast.contains: off we go, screen.changed: Next, route.changed: ~/next]',
      ],
      'does not match when it existed before the action': [
        'executeAction: Add',
        'assertSuccess: [toast.contains: Saved]  # signal-missing: Deleted two',
      ],
      'does not match when it is re-rendered': [
        'executeAction: Redraw',
        'assertSuccess: [toast.contains: Saved]  # signal-missing',
      ],
      'does not match when only its countdown changes': [
        'executeAction: Send',
        'executeAction: Whisper',
        'assertSuccess: [toast.contains: Sent]  # signal-missing',
      ],
      'is not detected for a table in a live region': [
        'executeAction: Archive',
        'assertSuccess: [toast.contains: Archived]  # signal-missing',
      ],
      'matches when it is replaced with an entry animation': [
        'executeAction: Copy',
        'executeAction: Copy',
        'assertSuccess: [toast.contains: Copied]',
      ],
      'does not match when it is visually hidden': [
        'executeAction: Whisper',
        'assertSuccess: [toast.contains: Whispered]  # signal-missing',
      ],
    },
  },
  'A row': {
    page: `<table><thead><tr><th>Name</th></tr></thead><tbody></tbody></table>
      <button onclick="names.push('Initech'); renderRows()">Add</button>
      <button onclick="names = []; renderRows()">Clear</button>
      <button onclick="$('tbody').innerHTML = ''; callApi('GET', 'delay=200').then(renderRows)">Refresh</button>
      <label>Search <input oninput="clearTimeout(this.timer); this.timer = setTimeout(() => callApi('GET', 'delay=100').then(() => { names = names.filter((name) => name.includes(this.value)); renderRows(); }), 300)"></label>
      <script>
        let names = ['Acme', 'Globex'];
        const renderRows = () => $('tbody').innerHTML = names.map((name) => '<tr><td>' + name + '<td>active').join('') || '<tr><td colspan=2>Nothing here';
        renderRows();
      </script>`,
    scenarios: {
      'is reported as added and removed': [
        'executeAction: Add',
        'assertSuccess: [{ entity.added: row, text: Initech active }]',
        'expectEntity: row, nth: -1, text: Initech',
        'executeAction: Clear',
        'assertSuccess: [{ entity.removed: row, text: Acme }]',
        'expectEntity: row, count: 0',
      ],
      'is not reported as added after a re-render': [
        'executeAction: Add',
        'assertSuccess: [{ entity.added: row, text: Acme }]  # signal-missing',
      ],
      'is not reported as added after a reload': ['reload', 'assertSuccess: [entity.added: row]  # signal-missing'],
      'is not reported as removed during a refetch': [
        'executeAction: Refresh',
        'assertSuccess: [entity.removed: row]  # signal-missing',
      ],
      'is not counted before a debounced search has run': [
        'fillForm: { Search: Acme }',
        'expectEntity: row, count: 2, timeout: 1s  # expectation-failed',
      ],
    },
  },
  'A request': {
    page: `<button onclick="callApi('GET', 'delay=300', 'slow')">Start</button> <button>Idle</button>
      <button onclick="history.replaceState(null, '', location.href)">Stay</button>
      <a href="/api/file?file=report.csv&body=total,7">Export</a>`,
    scenarios: {
      'is attributed to the action that started it': [
        'executeAction: Start',
        'assertSuccess: [request.completed: GET /api/slow]',
        'executeAction: Export',
        'assertSuccess: [{ download.completed: report.csv, text: "total,7" }]',
      ],
      'is not attributed to the next action': [
        'executeAction: Start',
        'executeAction: Idle',
        'assertSuccess: [request.completed: GET /api/slow]  # signal-missing',
      ],
      'does not report a route change for replaceState with the same URL': [
        'executeAction: Stay',
        'assertSuccess: [route.changed: ~/]  # signal-missing',
      ],
    },
  },
  'An absence assertion': {
    page: `<div id="busy" role="progressbar" hidden>…</div>
      <section aria-label="Inbox"><p>Hello <span hidden>secret</span></p></section>
      <button onclick="$('#busy').hidden = false; setTimeout(() => { $('#busy').hidden = true; appendText('Oops') }, 1200)">Work</button>
      <button onclick="import('/api/chunk?delay=300&type=text/javascript&body=appendText(%22Oops%22)')">Import</button>
      <button onclick="callApi('GET', 'hang').then(() => {}); new EventSource('/api/stream?hang')">Listen</button>
      <button onclick="(async () => { for (let n = 0; ; n++) await callApi('GET', 'delay=800&after=' + n) })()">Follow</button>
      <button onclick="callApi('GET').then(() => callApi('POST')).then(() => sleep(60)).then(() => callApi('GET', 'delay=300')).then(() => appendText('Oops'))">Refetch</button>`,
    scenarios: {
      'is not blocked by a long poll': ['executeAction: Listen', 'expectNoText: secret, in: Inbox'],
      'is not blocked by consecutive polling requests': ['executeAction: Follow', 'expectNoText: Oops'],
      'waits for a GET request that follows a mutating request': [
        'executeAction: Refetch',
        'expectNoText: Oops  # expectation-failed',
      ],
      'waits for a progress bar': ['executeAction: Work', 'expectNoText: Oops, timeout: 1600ms  # expectation-failed'],
      'waits for a dynamic import': ['executeAction: Import', 'expectNoText: Oops  # expectation-failed'],
      'fails when its scope does not exist': ['expectNoText: Hello, in: Inbx  # locate-failed: Did you mean "Inbox"'],
    },
  },
});
