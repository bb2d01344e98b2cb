import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { handleApiRequest } from '../support/pages.ts';
import { createProject, REPOSITORY_ROOT, servePages } from '../support/project.ts';

const PAGE = `<title>Shop</title><main data-ai-screen="orders"><h1>Orders</h1>
  <section data-ai-section="new-order"><form data-ai-role="form" data-ai-id="order-form" onsubmit="return false">
    <label>Item <input data-ai-id="item" required></label> <label>Pin <input type="password" value="4711"></label>
    <label>Gift <input type="checkbox" checked></label>
    <button data-ai-id="save-button" data-ai-action="save">Save</button> <button data-ai-action="void" disabled>Void</button>
  </form></section>
  <ul data-ai-entity="order"><li data-ai-entity-id="o1">Lamp <button data-ai-action="cancel">Cancel</button></li></ul></main>
  <script type="module">
    import { installRuntime } from '/runtime.js';
    const runtime = installRuntime();
    const [save, , cancel] = document.querySelectorAll('button');
    save.onclick = async () => {
      save.dataset.aiState = 'loading';
      await new Promise((resolve) => (window.finishSave = resolve));
      save.dataset.aiState = 'idle';
      runtime.emit('action_completed', { actionId: 'save', result: 'success', message: 'Order 2' });
    };
    runtime.registerAction('cancel', () => Promise.reject(new Error('Already shipped')));
    cancel.onclick = () => runtime.trigger('cancel');
  </script>`;

const SPEC = `import { expect, test } from 'cortex-test';

test.beforeEach(({ cortex }) => cortex.open('/'));

test('returns the same page contract as the runtime', async ({ cortex, page }) => {
  await cortex.fillForm({ item: '\${literal}' });
  expect(await cortex.getScreenContext()).toEqual({ screenId: 'orders', screenName: 'Orders', sections: ['new-order'] });
  expect(await cortex.getAvailableActions()).toEqual([
    { id: 'save-button', action: 'save', state: 'idle', section: 'new-order', formId: 'order-form' },
    { id: 'cancel', action: 'cancel', state: 'idle', entity: 'order', entityId: 'o1' },
  ]);
  expect((await cortex.getFormSchema('order-form')).fields).toEqual([
    { id: 'item', type: 'text', label: 'Item', required: true, currentValue: '\${literal}' },
    { id: 'pin', type: 'password', label: 'Pin', required: false },
    { id: 'gift', type: 'checkbox', label: 'Gift', required: false, currentValue: true },
  ]);
  expect(await cortex.getFormSchema('other')).toBeNull();
  expect(await cortex.getVisibleEntities()).toEqual([{ entity: 'order', entityId: 'o1', actions: ['cancel'] }]);
  expect(await page.evaluate('__CORTEX_UI__.getAvailableActions()')).toEqual(await cortex.getAvailableActions());
});

test('clicks an action and waits for its outcome separately', async ({ cortex, page }) => {
  await cortex.clickAction('save');
  await cortex.expectAction('save', { state: 'loading' });
  await page.evaluate('finishSave()');
  expect(await cortex.waitForAction('save')).toMatchObject({ actionId: 'save', result: 'success', message: 'Order 2' });
  await cortex.clickAction('cancel');
  expect(await cortex.waitForAction('cancel', { outcome: 'error' })).toMatchObject({ result: 'error', message: 'Already shipped' });
  expect((await cortex.getRecentEvents()).map(({ type, actionId }) => type + ' ' + actionId))
    .toEqual(['action_completed save', 'action_triggered cancel', 'action_failed cancel']);
});

test('can catch a step failure and pause the clock', async ({ cortex, page }) => {
  await expect(cortex.executeAction('cancel')).rejects.toMatchObject({ kind: 'action-failed' });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await expect(cortex.expectText('Never', { timeout: 200 })).rejects.toMatchObject({ kind: 'expectation-failed' });
  await cortex.expectNoText('Never');
});

test('reports the line of the failed action', async ({ cortex }) => {
  await cortex.clickAction('cancel');
});

test('catches a step failure, then throws', async ({ cortex }) => {
  await cortex.executeAction('cancel').catch(() => {});
  throw new Error('Not a StepFailure');
});

test('rethrows the first of two step failures', async ({ cortex }) => {
  const error = await cortex.executeAction('cancel').catch((error) => error);
  await cortex.expectText('Never', { timeout: 1 }).catch(() => {});
  throw error;
});

test('wraps a step failure', async ({ cortex }) => {
  await expect(cortex.expectText('Never', { timeout: 1 })).resolves.toBeUndefined();
});
`;

test('the fixture and the runtime return the documented objects, and a deferred failure reports its source line', async () => {
  const { url } = await servePages({
    '/': PAGE,
    '/runtime.js': readFileSync(join(REPOSITORY_ROOT, 'dist/runtime.js'), 'utf8'),
    '*': handleApiRequest,
  });
  const run = await createProject({ 'specs/a.spec.ts': SPEC }, { installed: true }).runScenarios(url, [
    '--step-timeout',
    '10s',
  ]);
  expect(
    run.results.scenarios.map(({ status }) => status),
    run.output,
  ).toEqual(['passed', 'passed', 'passed', 'failed', 'failed', 'failed', 'failed']);
  const expectedLine = SPEC.split('\n').findLastIndex((text) => text.includes('clickAction')) + 1;
  expect(run.getScenario('reports the line of the failed action').failure).toMatchObject({
    kind: 'action-failed',
    file: 'specs/a.spec.ts',
    line: expectedLine,
  });
  expect(run.getScenario('catches a step failure, then throws').failure?.kind).toBe('error');
  expect(run.getScenario('rethrows the first of two step failures').failure?.kind).toBe('action-failed');
  expect(run.getScenario('wraps a step failure').failure?.kind).toBe('expectation-failed');
});
