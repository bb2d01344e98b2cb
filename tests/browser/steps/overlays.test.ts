import type { Browser } from '@playwright/test';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { attach } from '../../../dist/index.js';
import { launchTestBrowser } from '../../support/browser.ts';
import { createPageWithHelpers, handleApiRequest } from '../../support/pages.ts';
import { servePages } from '../../support/project.ts';

const PAGE = `<main>
    <form onsubmit="appendText('Saved ' + new URLSearchParams(new FormData(this))); return false">
      <label>Name <input autocomplete="off" name="name" oninput="showOffer()"></label> <label>Email <input name="email"></label> <button>Save</button>
    </form>
    <button onclick="appendText('Clicks ' + ++clickCount); showToast('Added'); showOffer()">Add</button>
    <button onclick="callApi('POST', 'status=422').then(showOffer)">Send</button>
    <button onclick="setTimeout(showOffer, 500)">Delay</button> <button onclick="showOffer(); showCover()">Both</button>
    <button onclick="showOffer(); $('dialog button').onclick = null">Break</button>
    <button onclick="showOffer(); appendItem('Hidden')">Insert</button>
    <button onclick="showOffer(); $('dialog').onclose = () => setTimeout(appendItem, 200, 'Late')">Defer</button>
    <button onclick="$('dialog').onclose = () => location.reload()">Arm</button>
    <button onclick="showOffer(); $('dialog button').disabled = true; setInterval(() => $('dialog button').disabled = false, 500)">Lock</button>
    <form><input name="children" hidden><ul><li>First<li>Second</ul></form>
  </main>
  <dialog><label>Email <input></label> <button>No thanks</button></dialog>
  <script>
    let clickCount = 0;
    const appendItem = (text) => $('ul').insertAdjacentHTML('beforeend', '<li>' + text);
    const showOffer = () => { $('dialog').showModal(); $('main').hidden = true; };
    $('dialog button').onclick = () => {
      $('dialog').close();
      $('main').hidden = false;
      showToast('Offer declined');
      // The reload that Arm prepares would abort the request.
      if (!$('dialog').onclose) callApi('POST', '', 'offers');
    };
    const showCover = () => {
      const frame = document.body.appendChild(document.createElement('iframe'));
      frame.style = 'position: fixed; inset: 0; width: 100%; height: 100%';
      frame.srcdoc = 'We use cookies <button onclick="parent.postMessage(0, \\'*\\')">Accept</button>';
      onmessage = () => frame.remove();
    };
  </script>`;
const OVERLAYS = [
  { when: { expectText: 'We use cookies' }, steps: [{ executeAction: 'Accept' }] },
  { when: { expectAction: 'No thanks' }, steps: [{ fillForm: { Email: 'none' } }, { executeAction: 'No thanks' }] },
];
const SHORT_TIMEOUT = { timeout: 300 };

let browser: Browser;
let baseURL: string;
beforeAll(async () => {
  baseURL = (await servePages({ '/': createPageWithHelpers(PAGE), '*': handleApiRequest })).url;
  browser = await launchTestBrowser();
});
afterAll(() => browser.close());

async function openPage(settings = {}) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const cortex = await attach(page, { baseURL, overlays: OVERLAYS, ...settings });
  await cortex.open('/');
  return cortex;
}

test("an overlay's steps keep the fresh signals, add none, and repeat no input", async () => {
  const cortex = await openPage();
  await cortex.executeAction('Add');
  await cortex.expectText('Clicks 1');
  await cortex.assertSuccess([{ 'toast.contains': 'Added' }]);
  await expect(cortex.assertSuccess([{ 'toast.contains': 'declined' }], SHORT_TIMEOUT)).rejects.toThrow('No toast');
  await expect(cortex.assertSuccess([{ 'request.completed': 'POST /api/offers' }], SHORT_TIMEOUT)).rejects.toThrow(
    'No request',
  );
  await cortex.fillForm({ Name: 'Ada', Email: 'ada' }, { submit: true });
  await cortex.expectText('Saved name=Ada&email=ada');
  await cortex.expectNoText('Clicks 2');
  await cortex.detach();
});

test('an earlier failure can still be expected after an overlay, and otherwise stands', async () => {
  const cortex = await openPage();
  await cortex.executeAction('Send');
  await cortex.expectNoText('No thanks');
  await cortex.assertSuccess([{ 'request.completed': 'POST /api/things', status: 422 }]);
  await cortex.executeAction('Send');
  await expect(cortex.expectNoText('No thanks').then(() => cortex.detach())).rejects.toThrow('422');
});

test('an absence check does not pass behind a late overlay, and one overlay may block another', async () => {
  const cortex = await openPage();
  await cortex.executeAction('Delay');
  await expect(cortex.expectNoText('Delay', SHORT_TIMEOUT)).rejects.toThrow('but it is visible');
  await cortex.executeAction('Both');
  await cortex.executeAction('Add');
  await cortex.expectText('Clicks 1');
  await cortex.detach();
});

test("a row that an overlay hid is the scenario's signal, and a row that its steps add later is not", async () => {
  const cortex = await openPage();
  await cortex.executeAction('Insert');
  await cortex.assertSuccess([{ 'entity.added': 'item', text: 'Hidden' }]);
  await cortex.executeAction('Defer');
  await cortex.expectText('Late');
  await expect(cortex.assertSuccess([{ 'entity.added': 'item' }], { timeout: 50 })).rejects.toThrow('No entity.added');
});

test("fillForm fails if an overlay's steps reload the page and so clear a value", async () => {
  const cortex = await openPage();
  await cortex.executeAction('Arm');
  await expect(cortex.fillForm({ Name: 'Ada', Email: 'ada' }, { submit: true })).rejects.toThrow(
    'The field "Name" has the value ""',
  );
});

test("retry does not shorten the timeouts of an overlay's steps", async () => {
  const cortex = await openPage();
  await cortex.executeAction('Lock');
  await cortex.retry('5s', { steps: [{ expectText: 'Offer declined' }] });
  await cortex.detach();
});

test('an overlay that its steps do not remove fails', async () => {
  const cortex = await openPage({ stepTimeout: 1000 });
  await expect(cortex.executeAction('Break').then(() => cortex.expectText('Add'))).rejects.toThrow(
    'The overlay when expectAction No thanks is still present',
  );
});

test.each([
  [{ when: { executeAction: 'Close' }, steps: ['reload'] }, 'when: Expected a check'],
  [{ when: { expectText: 'Close' }, steps: [{ press: '${key}' }] }, '${key} is not defined'],
])('the invalid overlay %j is rejected', async (overlay, message) => {
  await expect(openPage({ overlays: [overlay] })).rejects.toThrow(message);
});
