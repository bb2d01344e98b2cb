// The server counts the requests that each step's input causes. INPUT_ROUNDS=20 repeats every case.
import type { Browser } from '@playwright/test';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { attach } from '../../dist/index.js';
import { IS_FIREFOX, launchTestBrowser } from '../support/browser.ts';
import { createPageWithHelpers } from '../support/pages.ts';
import { servePages } from '../support/project.ts';

const repeatCount = Number(process.env.INPUT_ROUNDS ?? 1) - 1;
// The request is synchronous, so the server counts it even if the handler then navigates or closes the page.
const COUNT_SCRIPT = `<script>const sendCountRequest = () => { const xhr = new XMLHttpRequest(); xhr.open('POST', '/count', false); xhr.send() }</script>`;
const PAYMENT_FORM =
  '<form method="post" action="/count"><label>Amount <input name="amount"></label><button>Send</button></form>';

const createPayButton = (script = '') =>
  `<title>Payment</title><button onclick="sendCountRequest(); ${script}">Pay</button>`;
const createOpenerButton = (script) => `<button onclick="${script}">Check out</button>`;
const createFrame = (origin) =>
  `<div style="height: 1500px"></div><script>document.body.append(Object.assign(document.createElement('iframe'), { src: ${origin} + '/inner' }))</script>`;

const POPUPS = {
  'a popup with an opener': createOpenerButton("window.open('/inner', 'payment', 'width=600,height=400')"),
  'a popup without an opener': createOpenerButton("window.open('/inner', '_blank', 'noopener')"),
  'a cross-origin popup': createOpenerButton("window.open(otherOrigin + '/inner')"),
};
const FRAMES = {
  'a same-origin frame': createFrame('location.origin'),
  'a frame whose blank document was accessed': `${createFrame('location.origin')}<script>frames[0].document.title</script>`,
  'a cross-origin frame': createFrame('otherOrigin'),
};
const CONTAINERS = { 'the top document': '<script>location.replace("/inner")</script>', ...POPUPS, ...FRAMES };

let browser: Browser;
beforeAll(async () => {
  browser = await launchTestBrowser(['--site-per-process']);
});
afterAll(() => browser.close());

/**
 * Calls `runSteps` on the document `innerHtml`, which `outerHtml` embeds or opens. Returns the step failure, if any,
 * and the number of `POST /count` requests.
 */
async function countRequests(
  { outerHtml = CONTAINERS['the top document'], innerHtml, cpuRate = 1, response = '' },
  runSteps,
) {
  const app = await servePages({
    '/': createPageWithHelpers(outerHtml),
    '/inner': createPageWithHelpers(COUNT_SCRIPT + innerHtml),
    '/count': createPageWithHelpers(response || '<h1>Counted</h1>'),
    '/next': '<h1>Next</h1>',
  });
  const context = await browser.newContext();
  const page = await context.newPage();
  const cortex = await attach(page, { baseURL: app.url, stepTimeout: '15s' });
  await cortex.open('/');
  if (Object.values(POPUPS).includes(outerHtml)) {
    await cortex.executeAction('Check out');
    await cortex.switchTab('/inner');
  }
  for (const tab of cpuRate > 1 ? context.pages() : []) {
    await (await context.newCDPSession(tab)).send('Emulation.setCPUThrottlingRate', { rate: cpuRate });
  }
  const failure = await runSteps(cortex, page)
    .then(() => cortex.detach())
    .catch((error) => error.failure ?? Promise.reject(error));
  await context.close();
  app.close();
  return { failure, requestCount: app.requests.filter((request) => request === 'POST /count').length };
}

const clickPayButton = (cortex) => cortex.executeAction('Pay');
const PASSED_ONCE = { failure: undefined, requestCount: 1 };

describe.for(Object.entries(CONTAINERS))('in %s', ([, outerHtml]) => {
  // WebDriver BiDi has no CPU throttling.
  test.for(IS_FIREFOX ? [1] : [1, 4])(
    'a click is dispatched once at CPU throttling rate %i',
    { repeats: repeatCount },
    async (cpuRate) => {
      const result = await countRequests(
        { outerHtml, innerHtml: createPayButton("appendText('Paid')"), cpuRate },
        async (cortex) => {
          await clickPayButton(cortex);
          await cortex.expectText('Paid');
        },
      );
      expect(result).toEqual(PASSED_ONCE);
    },
  );

  test('a form is submitted once, although the response contains it again', { repeats: repeatCount }, async () => {
    const result = await countRequests(
      { outerHtml, innerHtml: PAYMENT_FORM, response: `${PAYMENT_FORM}Sent` },
      async (cortex) => {
        await cortex.fillForm({ Amount: '5' }, { submit: true });
        await cortex.expectText('Sent');
      },
    );
    expect(result).toEqual(PASSED_ONCE);
  });

  test.for([
    ['reloads its document', 'location.reload()'],
    ['navigates to another origin', "location = otherOrigin + '/next'"],
  ])('a click that %s passes and is dispatched once', { repeats: repeatCount }, async ([, script]) => {
    expect(await countRequests({ outerHtml, innerHtml: createPayButton(script) }, clickPayButton)).toEqual(PASSED_ONCE);
  });

  test('a checkbox that submits its form is clicked once, although the response clears it', {
    repeats: repeatCount,
  }, async () => {
    const innerHtml =
      '<form method="post" action="/count"><label><input type="checkbox" onchange="form.submit()"> Done</label></form>';
    const result = await countRequests({ outerHtml, innerHtml, response: `${innerHtml}Sent` }, async (cortex) => {
      await cortex.fillForm({ Done: true }, { verify: false });
      await cortex.expectText('Sent');
    });
    expect(result).toEqual(PASSED_ONCE);
  });
});

test.for(Object.entries(POPUPS))('a click that closes %s passes', { repeats: repeatCount }, async ([, outerHtml]) => {
  expect(await countRequests({ outerHtml, innerHtml: createPayButton('window.close()') }, clickPayButton)).toEqual(
    PASSED_ONCE,
  );
});

test.for(Object.entries(FRAMES))('a click that removes %s passes', { repeats: repeatCount }, async ([, frame]) => {
  const outerHtml = `${frame}<script>onmessage = () => $('iframe').remove()</script>`;
  const innerHtml = createPayButton("parent.postMessage(0, '*')");
  expect(await countRequests({ outerHtml, innerHtml }, clickPayButton)).toEqual(PASSED_ONCE);
});

test('a key that submits a form is dispatched once', { repeats: repeatCount }, async () => {
  const outerHtml = FRAMES['a cross-origin frame'];
  const result = await countRequests(
    { outerHtml, innerHtml: PAYMENT_FORM, response: `${PAYMENT_FORM}Sent` },
    async (cortex) => {
      await cortex.press('Enter', { on: 'Amount' });
      await cortex.expectText('Sent');
    },
  );
  expect(result).toEqual(PASSED_ONCE);
});

test('a file input that submits its form receives the file once', { repeats: repeatCount }, async () => {
  const innerHtml =
    '<form method="post" action="/count"><label>File <input type="file" onchange="form.submit()"></label></form>';
  const result = await countRequests({ innerHtml, response: `${innerHtml}Sent` }, async (cortex) => {
    await cortex.fillForm({ File: import.meta.filename });
    await cortex.expectText('Sent');
  });
  expect(result).toEqual(PASSED_ONCE);
});

test('a field whose document is replaced before it has its value fails, and is not clicked again', async () => {
  const innerHtml =
    '<div role="checkbox" aria-checked="false" onclick="sendCountRequest(); location.reload()">Done</div>';
  const { failure, requestCount } = await countRequests({ innerHtml }, async (cortex, page) => {
    // Delays the step until the next document has loaded.
    const dispatchClick = page.mouse.click.bind(page.mouse);
    page.mouse.click = async (...point) =>
      void (await Promise.all([page.waitForEvent('load'), dispatchClick(...point)]));
    await cortex.fillForm({ Done: true });
  });
  expect([failure?.kind, requestCount]).toEqual(['action-failed', 1]);
});

test.for([
  ['select', '<select onchange="form.submit()"><option>1</option><option>42</option></select>', '42'],
  ['checkbox', '<input type="checkbox" onchange="form.submit()">', true],
  ['text', '<input oninput="value.length === 2 && form.submit()">', '42'],
])(
  'a %s in a frame that submits to the top document is filled once',
  { repeats: repeatCount },
  async ([, control, value]) => {
    const outerHtml = FRAMES['a cross-origin frame'];
    const innerHtml = `<form method="post" action="/count" target="_top"><label>Size ${control}</label></form>`;
    const response = '<iframe src="/inner"></iframe>Sent';
    const result = await countRequests({ outerHtml, innerHtml, response }, async (cortex) => {
      await cortex.fillForm({ Size: value }, { verify: false });
      await cortex.expectText('Sent');
    });
    expect(result).toEqual(PASSED_ONCE);
  },
);

test('a checkbox group that submits at each change gets one click for each box', { repeats: repeatCount }, async () => {
  const createCheckbox = (name) =>
    `<label><input type="checkbox" name="tags" value="${name}" onchange="sessionStorage.${name} = 1; form.submit()"> ${name}</label>`;
  const innerHtml = `<form method="post" action="/count"><fieldset><legend>Tags</legend>${['A', 'B', 'C'].map(createCheckbox)}</fieldset></form>
    <script>for (const box of document.forms[0].tags) box.checked = box.value in sessionStorage</script>`;
  const result = await countRequests({ innerHtml, response: innerHtml }, (cortex) =>
    cortex.fillForm({ Tags: ['A', 'B'] }),
  );
  expect(result).toEqual({ failure: undefined, requestCount: 2 });
});

test.for([
  ['runs no scripts', 'sandbox="allow-forms"'],
  ['stops pointer movements', ''],
])('a frame that %s is clicked once', { repeats: repeatCount }, async ([, attributes]) => {
  const outerHtml = `<iframe ${attributes} src="/inner"></iframe>`;
  const innerHtml = `${PAYMENT_FORM}<script>addEventListener('pointermove', (event) => event.stopImmediatePropagation(), true)</script>`;
  const result = await countRequests({ outerHtml, innerHtml }, async (cortex, page) => {
    await Promise.all([page.waitForResponse('**/count'), cortex.executeAction('Send')]);
  });
  expect(result).toEqual(PASSED_ONCE);
});

test('a toast in a popup with an opener is a signal', async () => {
  const innerHtml = createPayButton("const paid = showToast('Paid'); setTimeout(() => paid.remove(), 30)");
  const result = await countRequests({ outerHtml: POPUPS['a popup with an opener'], innerHtml }, async (cortex) => {
    await clickPayButton(cortex);
    await cortex.assertSuccess([{ 'toast.contains': 'Paid' }]);
  });
  expect(result).toEqual(PASSED_ONCE);
});

describe('when the page changes between the hit test and the click', () => {
  /** Runs `changePage` just before the first click is dispatched. */
  const createDelayedClickStep = (changePage) => async (cortex, page) => {
    const dispatchClick = page.mouse.click.bind(page.mouse);
    page.mouse.click = async (...point) => {
      page.mouse.click = dispatchClick;
      await changePage(page);
      await dispatchClick(...point);
    };
    await cortex.expectAction('Pay');
    await cortex.executeAction('Pay', { timeout: '2s' });
  };

  test('a click that would hit another button is blocked, and the target is clicked once', async () => {
    const insertButton = (page) =>
      page.evaluate(
        `document.body.insertAdjacentHTML('afterbegin', '<button onclick="sendCountRequest()">Refund</button><br>')`,
      );
    expect(await countRequests({ innerHtml: createPayButton() }, createDelayedClickStep(insertButton))).toEqual(
      PASSED_ONCE,
    );
  });

  test.for([
    ['a navigation', (page) => page.reload()],
    [
      'the removal of every listener',
      (page) =>
        page.evaluate(
          `document.open(); document.write('<button onclick="sendCountRequest()">Pay</button>'); document.close()`,
        ),
    ],
  ])('%s loses the acknowledgement, so the step fails and does not click again', async ([, changePage]) => {
    const { failure, requestCount } = await countRequests(
      { innerHtml: createPayButton() },
      createDelayedClickStep(changePage),
    );
    expect(failure).toMatchObject({ kind: 'action-failed', message: expect.stringContaining('did not acknowledge') });
    expect(requestCount).toBe(1);
  });
});
