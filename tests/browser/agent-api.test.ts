import { type Browser, chromium } from '@playwright/test';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import * as agent from '../../dist/agent.js';
import { attach } from '../../dist/index.js';
import { findBrowser } from '../../src/config/find-browser.ts';
import {
  createAnthropicMessage,
  createChatCompletion,
  createClickStep,
  createFillStep,
  createPartialPlan,
  createPlan,
  type MockResponse,
  sendJson,
  serveMockModel,
} from '../support/mock-model.ts';
import { serveShop } from '../support/shop-app.ts';
import { manifest } from '../unit/agent/manifest-fixture.ts';

const shop = await serveShop();
const model = await serveMockModel({});
const API_KEY = 'sk-loopback-0123456789';
let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch(findBrowser());
});
afterAll(() => browser.close());

async function openShop(settings = {}, path = '/') {
  const page = await browser.newPage();
  const cortex = await attach(page, { baseURL: shop.url, ...settings });
  await cortex.open(path);
  shop.drainMutatingRequests();
  return { page, cortex };
}

test('the fixture returns the page graph and the capabilities', async () => {
  const { cortex } = await openShop({ policy: [{ action: 'sync', decision: 'deny' }] });
  const { route, documents } = await cortex.getPageGraph();
  expect(route).toEqual({ routeId: '/', url: `${shop.url}/`, heading: 'Shop' });
  expect(documents[0].scopes[0].elements[0]).toMatchObject({
    stableId: 'New order',
    role: 'link',
    state: { enabled: true },
    defaultAction: 'click',
  });
  const { actions } = await cortex.getCapabilities();
  expect(actions.slice(-3)).toEqual([
    { id: 'Pong', risk: 'allow' },
    { id: 'Sync', risk: 'deny' },
    { id: 'Wipe', risk: 'confirm' },
  ]);
});

describe('execute', () => {
  test('uses the adapter, emits narration and shows a presenter that does not block input', async () => {
    const { page, cortex } = await openShop();
    const callbackArguments: string[] = [];
    const adapter = {
      navigate: (route) => callbackArguments.push(route) && page.goto(shop.url + route),
      setFieldValue: async (element, value) =>
        (await element.getAttribute('id')) === 'item' && element.fill(`${value}s`),
    };
    const steps = agent.parsePlan(
      createPlan(
        { type: 'navigate', module: 'order' },
        createFillStep('Item', 'Cup'),
        createFillStep('Size', 'Small'),
        createClickStep('Place order'),
      ),
      manifest,
    );
    const locateField = (target) => (target === 'Item' ? page.locator('#item') : null);
    const presenter = agent.createPresenter({ pauseMs: 0 });
    const result = await agent.execute(steps, {
      cortex,
      manifest,
      adapter,
      locateField,
      presenter,
      onNarrate: (text) => callbackArguments.push(text),
    });
    expect([result, callbackArguments, shop.drainMutatingRequests()]).toEqual([
      { ok: true },
      ['On it', '/new'],
      ['orders/Cups'],
    ]);
    expect(await page.locator('cortex-presenter').count()).toBe(1);
  });

  test('runs a dangerous action only if confirm returns true', async () => {
    const { cortex } = await openShop();
    const failureKinds = [];
    for (const confirmAction of [undefined, () => false, () => true])
      failureKinds.push(
        (await agent.execute(createPlan(createClickStep('Pong')), { cortex, manifest, confirm: confirmAction })).kind,
      );
    expect([failureKinds, shop.drainMutatingRequests()]).toEqual([
      ['confirmation-required', 'user-cancelled', undefined],
      ['pong'],
    ]);
  });

  test('stops when the abort signal fires', async () => {
    const { page, cortex } = await openShop();
    const controller = new AbortController();
    page.on('response', () => controller.abort());
    const result = await agent.execute(
      createPlan(createClickStep('Ping'), { type: 'wait', ms: 5000 }, createClickStep('Pong')),
      {
        cortex,
        signal: controller.signal,
      },
    );
    expect([result.ok, result.kind, shop.drainMutatingRequests()]).toEqual([false, 'user-cancelled', ['ping']]);
    await cortex.executeAction('Pong');
  });
});

// Each provider SDK uses the mock model server on loopback.
describe.each([
  [
    'anthropic',
    (overrides = {}) =>
      agent.createAnthropicProvider({ model: 'm', apiKey: API_KEY, baseURL: model.url, ...overrides }),
  ],
  [
    'openai',
    (overrides = {}) =>
      agent.createOpenAICompatibleProvider({
        model: 'm',
        apiKey: API_KEY,
        endpoint: `${model.url}/v1/chat/completions`,
        ...overrides,
      }),
  ],
])('the %s provider', (vendor, createProvider) => {
  const requestCompletion = (mockResponse: MockResponse, provider = createProvider(), image?: string) => {
    model.responsesByKey.Hello = [mockResponse];
    return provider.complete({
      system: 'S',
      messages: [{ role: 'user', content: 'Hello' }],
      schema: { type: 'object' },
      image,
    });
  };

  test('retries after a refusal and a truncated response, and requests structured output', async () => {
    const [refusalResponse, truncatedResponse] =
      vendor === 'openai'
        ? [
            createChatCompletion(null, 'stop', 'No'),
            createChatCompletion(JSON.stringify(createPlan(createClickStep('Pong'))), 'length'),
          ]
        : [
            createAnthropicMessage('', 'refusal'),
            createAnthropicMessage(JSON.stringify(createPlan(createClickStep('Pong'))), 'max_tokens'),
          ];
    const planWithNulls = createPlan({ ...createClickStep('Ping'), module: null, value: null, nth: null });
    model.responsesByKey[vendor] = [
      (response) => sendJson(response, refusalResponse),
      (response) => sendJson(response, truncatedResponse),
      planWithNulls,
    ];
    const { cortex } = await openShop();
    const result = await agent.runAgent(`Ping for ${vendor}`, {
      cortex,
      provider: createProvider(),
      success: [{ 'toast.contains': 'Pinged' }],
    });
    expect([result, shop.drainMutatingRequests()]).toEqual([
      { ok: true, attempts: 3, calls: 3, tokens: 360 },
      ['ping'],
    ]);
    const [{ body, headers }] = model.getCalls(vendor);
    expect((body.output_config?.format ?? body.response_format.json_schema).schema.required).toEqual([
      'narration',
      'steps',
      'more',
    ]);
    expect(headers['x-api-key'] ?? headers.authorization).toContain(API_KEY);
  });

  test.each([
    [401, 'rejected the API key (401)'],
    [429, 'rate limit'],
    [529, 'returned a server error (529)'],
  ])('reports HTTP status %i without exposing the API key', async (status, expectedMessage) => {
    const error = await requestCompletion((response) =>
      sendJson(response, { error: { message: `Bad ${API_KEY}` } }, status),
    ).catch((rejection) => rejection);
    expect(error).toMatchObject({ name: 'EnvironmentError', message: expect.stringContaining(expectedMessage) });
    expect(error.stack).not.toContain(API_KEY);
  });

  test('times out when the server does not respond, and sends an image', async () => {
    await expect(requestCompletion(() => {}, createProvider({ timeoutMs: 200 }))).rejects.toThrow(
      'did not respond within 200ms',
    );
    await requestCompletion('{}', createProvider(), 'cGljdHVyZQ==');
    expect(JSON.stringify(model.calls.at(-1)?.body.messages)).toContain('cGljdHVyZQ==');
  });

  test.runIf(vendor === 'openai')('falls back to json_object', async () => {
    const completion = await requestCompletion((response, { response_format: { type } }) =>
      type === 'json_object'
        ? sendJson(response, createChatCompletion('{}'))
        : sendJson(response, { error: { message: 'Unknown response_format' } }, 400),
    );
    expect(completion.text).toBe('{}');
  });
});

test.each([
  [{ steps: 2 }, 'over 2 steps'],
  [{ tokens: 1000 }, 'within 1000 tokens'],
])('the limit %o stops a model that never completes its plan', async (planner, reason) => {
  model.responsesByKey.Wander = [1, 2, 3].map((durationMs) => createPartialPlan({ type: 'wait', ms: durationMs }));
  const { cortex } = await openShop({ planner });
  const result = await agent.runAgent('Wander', {
    cortex,
    provider: agent.createHttpProvider({ endpoint: model.url }),
  });
  expect(result).toMatchObject({ ok: false, kind: 'plan-failed', reason: expect.stringContaining(reason) });
});

test.each([
  ['prose', 'Sure! First click Ping.', 'not JSON'],
  ['a code fence', `\`\`\`json\n${JSON.stringify(createPlan(createClickStep('Ping')))}\n\`\`\``, 'code fence'],
  ['truncated JSON', '{"narration":"x","steps":[{"type":"click","target":"Ping"},', 'truncated or invalid JSON'],
  ['no steps', createPlan(), 'The plan is empty'],
  ['an unknown target', createPlan(createClickStep('Ping'), createClickStep('Teleport')), 'Step 2: There is no action'],
  ['too many steps', createPlan(...Array(500).fill(createClickStep('Ping'))), 'over 30 steps'],
  ['a URL as the module', createPlan({ type: 'navigate', module: shop.externalSite.url }), 'no module'],
  [
    'an unknown option',
    createPlan(createFillStep('Item', 'x'), createFillStep('Size', 'Huge'), createClickStep('Place order')),
    'has no option',
    '/new',
  ],
  ['text for a number field', createPlan(createFillStep('Count', 'many')), 'expects a number', '/new'],
  [
    'a variable that the goal does not reference',
    createPlan(createFillStep('Item', '${env.HOME}')),
    'cannot use',
    '/new',
  ],
])(
  'a response with %s is rejected with feedback, and no step runs',
  async (name, modelResponse, expectedFeedback, startPath = '/') => {
    const goal = `Try ${name}`;
    model.responsesByKey[goal] = [modelResponse];
    const { page, cortex } = await openShop({}, startPath);
    const result = await agent.runAgent(goal, { cortex, provider: agent.createHttpProvider({ endpoint: model.url }) });
    expect(result).toMatchObject({ ok: false, kind: 'plan-failed', attempts: 3, calls: 3 });
    expect(model.getLastMessages(goal)[1]).toContain(expectedFeedback);
    expect([shop.drainMutatingRequests(), await page.evaluate('window.item?.value || ""')]).toEqual([[], '']);
  },
);
