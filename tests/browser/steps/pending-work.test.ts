import { definePageTests } from '../../support/page-tests.ts';

const BOTH_CLOCKS = [{ fastForward: true }, { fastForward: false }];

definePageTests({
  'An action step': {
    page: `<button id="add">Add</button> <button id="swap">Swap</button> <span id="slot"></span>
      <label>Filter <input></label> <button onclick="appendText('Selected ' + filter)">Select all</button>
      <button onclick="callApi('GET', 'hang')">Load</button> <button onclick="appendText('Cancelled')">Cancel</button>
      <script type="module">
        window.filter = 'everything';
        $('input').oninput = ({ target }) => setTimeout(() => callApi('GET', 'delay=50').then(() => (filter = target.value)), 300);
        swap.onclick = () => {
          slot.innerHTML = '<button>Confirm</button>';
          setTimeout(() => (slot.firstChild.onclick = () => appendText('Confirmed')), 40);
        };
        await (await callApi('GET', 'delay=100')).text();
        await import('/api/chunk?delay=200&type=text/javascript&body=export{}');
        add.onclick = () => appendText('Added');
      </script>`,
    settingsVariants: BOTH_CLOCKS,
    scenarios: {
      'waits for reads, imports, debounces and rendering timers, outside its own timeout': [
        'executeAction: Add, timeout: 250ms',
        'expectText: Added',
        'fillForm: { Filter: open }',
        'executeAction: Select all',
        'expectText: Selected open',
        'executeAction: Swap',
        'executeAction: Confirm',
        'expectText: Confirmed',
      ],
    },
  },
  'A loading page': {
    page: `<button onclick="callApi('GET', 'delay=1500').then(() => appendText('Loaded'))">Load</button>
      <button onclick="appendText(document.querySelector('p') ? 'Too late' : 'Cancelled')">Cancel</button>`,
    scenarios: {
      'is acted on with waitForIdle: false': [
        'executeAction: Load',
        'executeAction: Cancel, waitForIdle: false',
        'expectText: Cancelled',
      ],
    },
  },
  'An absence check': {
    page: `<button onclick="callApi('GET', 'delay=1100').then(showProblem)">Slow</button>
      <button onclick="(async () => { for (let page = 0; page < 4; page++) { await callApi('GET'); await sleep(60); } showProblem(); })()">Paged</button>
      <button onclick="readStream()">Streamed</button>
      <button onclick="new Worker('worker.js').onmessage = showProblem">Delegated</button>
      <script>
        const showProblem = () => appendText('Problem');
        async function readStream() {
          const { body } = await callApi('GET', 'chunks=4&type=text/event-stream');
          for await (const chunk of body.pipeThrough(new TextDecoderStream()));
          showProblem();
        }
      </script>`,
    pages: { 'worker.js': `fetch('/api/data?delay=200').then(() => postMessage(0))` },
    scenarios: Object.fromEntries(
      ['Slow', 'Paged', 'Streamed', 'Delegated'].map((name) => [
        `waits for a ${name.toLowerCase()} read`,
        [`executeAction: ${name}`, 'expectNoText: Problem, timeout: 100ms  # expectation-failed: is visible'],
      ]),
    ),
  },
  'Work that never ends': {
    page: `<button onclick="appendText('Waved')">Wave</button>
      <script>
        callApi('GET', 'hang', 'rooms/17/poll');
        (function updateClock() { document.title = Date.now(); setTimeout(updateClock, 100); })();
        (function drawFrame() { requestAnimationFrame(drawFrame); })();
        (async () => { for (;;) { await callApi('GET'); await sleep(30); } })();
      </script>`,
    settingsVariants: BOTH_CLOCKS.map((settings) => ({ ...settings, stepTimeout: 800 })),
    scenarios: {
      'stops delaying steps': ['executeAction: Wave', 'expectNoText: Offline', 'reload', 'expectNoText: Waved'],
    },
  },
  'The final wait': {
    page: `<label>Title <input oninput="setTimeout(() => callApi('PUT', 'status=500'), 1100)"></label>
      <button style="transition: opacity 200ms" onclick="this.style.opacity = 0" ontransitionend="callApi('DELETE', 'status=409')">Archive</button>
      <button onclick="storeOutbox()">Queue</button>
      <script>
        function storeOutbox() {
          const opening = indexedDB.open('outbox');
          opening.onupgradeneeded = () => opening.result.createObjectStore('items');
          opening.onsuccess = () => {
            const transaction = opening.result.transaction('items', 'readwrite');
            transaction.objectStore('items').put('note', 1);
            transaction.oncomplete = () => callApi('POST', 'status=400');
          };
        }
      </script>`,
    settingsVariants: BOTH_CLOCKS,
    scenarios: {
      'includes an autosave': ['fillForm: { Title: Plan }  # action-failed: PUT', 'expectField: Title, value: Plan'],
      'includes an animation': ['executeAction: Archive  # action-failed: DELETE'],
      'includes a storage transaction, also before a reload': ['executeAction: Queue  # action-failed: 400', 'reload'],
    },
  },
  'Fast-forwarding': {
    page: `<button onclick="startTimers()">Timers</button> <button onclick="raceRequest()">Race</button>
      <script>
        if (sessionStorage.lastDate) appendText(Date.now() >= sessionStorage.lastDate ? 'Forward' : 'Backward');
        function startTimers() {
          const [startDate, startMs, order] = [new Date(), performance.now(), []];
          const interval = setInterval(() => order.push('tick'), 250);
          for (const delayMs of [600, 100, 400]) setTimeout(() => order.push(delayMs), delayMs);
          setTimeout(() => {
            clearInterval(interval);
            const elapsedMs = Math.min(new Date() - startDate, performance.now() - startMs, new Event('').timeStamp - startMs);
            appendText(order.join(' ') + (elapsedMs >= 649 ? ' on time' : ' early'));
            sessionStorage.lastDate = Date.now();
          }, 650);
        }
        async function raceRequest() {
          const timer = setTimeout(() => appendText('Timed out'), 1000);
          await callApi('GET', 'delay=50');
          await import('/api/chunk?delay=50&type=text/javascript&body=export{}');
          clearTimeout(timer);
        }
      </script>`,
    scenarios: {
      'keeps the order of timers, and advances the clocks with them': [
        'executeAction: Timers',
        'expectNoText: early',
        'expectText: 100 tick 400 tick 600 on time',
        'reload',
        'expectText: Forward',
      ],
      'does not overtake a request or an import': ['executeAction: Race', 'expectNoText: Timed out'],
    },
  },
  'A value that the app resets before the submit': {
    page: `<form onsubmit="return false"><label>Name <input></label><button>Save</button></form>
      <script>$('input').oninput = () => callApi('GET', 'delay=300').then(() => ($('input').value = 'Old'))</script>`,
    scenarios: { 'fails the step': ['fillForm: { Name: New }, submit: true  # invalid-value: "Old"'] },
  },
});
