import { definePageTests } from '../../support/page-tests.ts';

const SHOW_TIME = `<button onclick="appendText(window.name + ' at ' + new Date().toISOString().slice(0, 16))">Show time</button>`;

definePageTests({
  setClock: {
    page: `<button onclick="showClocks()">Compare</button> <a href="tab" target="_blank">New tab</a> <iframe src="frame"></iframe>
      <script>
        appendText('Loaded on ' + new Date().toISOString().slice(0, 10));
        const showClocks = () => appendText([
          new Date().getFullYear(),
          new Intl.DateTimeFormat('en', { year: 'numeric' }).format(),
          window.Temporal?.Now.plainDateISO().year ?? 2031,
          new Date(performance.timeOrigin + performance.now()).getFullYear(),
        ].join(' '));
      </script>`,
    pages: { frame: `<script>name = 'Frame'</script>${SHOW_TIME}`, tab: `<script>name = 'Tab'</script>${SHOW_TIME}` },
    scenarios: {
      'applies to every clock, frame, later document and tab': [
        'setClock: 2031-03-02 09:00+01:00',
        'executeAction: Compare',
        'expectText: 2031 2031 2031 2031',
        'executeAction: Show time',
        'expectText: Frame at 2031-03-02T08:00',
        'advanceClock: 40d',
        'reload: null',
        'expectText: Loaded on 2031-04-11',
        'executeAction: New tab',
        'switchTab: ~/tab',
        'executeAction: Show time',
        'expectText: Tab at 2031-04-11T08:00',
      ],
    },
  },
  advanceClock: {
    page: `<p id="interval"></p> <p id="chain"></p>
      <script>
        let intervalCount = 600, chainCount = 600;
        const intervalId = setInterval(() => {
          interval.textContent = 'Interval ' + Math.ceil(--intervalCount / 10);
          if (intervalCount === 0) clearInterval(intervalId);
        }, 1000);
        const runTick = () => { chain.textContent = 'Chain ' + Math.ceil(--chainCount / 10); if (chainCount > 0) setTimeout(runTick, 1000); };
        setTimeout(runTick, 1000);
        setTimeout(async () => {
          const controller = new AbortController();
          setTimeout(() => controller.abort(), 10_000);
          await fetch('/api/draft?delay=50', { method: 'POST', signal: controller.signal });
          setTimeout(() => appendText('Draft saved'), 60_000);
        }, 20 * 60_000);
        setTimeout(() => callApi('POST', 'status=500'), 60 * 60_000);
      </script>`,
    settingsVariants: [{ fastForward: true }, { fastForward: false }],
    scenarios: {
      'runs every tick, waits for requests and fails with them': [
        'advanceClock: 5m',
        'expectText: Interval 30',
        'expectText: Chain 30',
        'advanceClock: 25m',
        'assertSuccess: [{ request.completed: POST /api/draft }]',
        'expectText: Interval 0',
        'expectText: Draft saved',
        'advanceClock: 1h # action-failed: 500',
      ],
    },
  },
  'advanceClock with endless loops': {
    page: `<script>
        setInterval(() => {}, 1000);
        (function drawFrame() { requestAnimationFrame(drawFrame); })();
        setTimeout(() => (location = 'next'), 20 * 86_400_000);
      </script>`,
    pages: {
      next: `<script>setTimeout(() => appendText('Due'), 9 * 86_400_000); setTimeout(() => appendText('Early'), 11 * 86_400_000)</script>`,
    },
    scenarios: {
      'throttles them, and gives the remainder to the next document': [
        'advanceClock: 30d, timeout: 100ms',
        'expectText: Due',
        'expectNoText: Early',
      ],
    },
  },
});
