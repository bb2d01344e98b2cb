import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, test } from 'vitest';
import { type CliResult, createProject, servePages, type TestProject } from '../support/project.ts';

const FORM_PAGE = `<h1>Form</h1><label>Name <input id="name"></label><label>2 <input id="two"></label><label>1 <input id="one"></label>
<button onclick="fetch('/log/' + location.hash.slice(1), { method: 'POST', body: document.querySelector('#name').value })">Send</button>
<button onclick="fetch('/api/broken', { method: 'POST' })">Break</button>
<p id="order"></p><dl><dt>Code<dd>A-\${x}</dl>
<script>addEventListener('change', (event) => { order.textContent += event.target.id + ' '; });</script>`;

const DELAYED_CONTENT_PAGE = `<h1>Shop</h1><button hidden>Accept</button><script>fetch('/api/offer').then((r) => r.ok ? r.json() : { text: 'Status ' + r.status }, () => ({ text: 'Offline' }))
.then(({ text }) => document.body.insertAdjacentHTML('beforeend', '<p>' + text + '</p>'));</script>`;

const FILES = {
  'specs/values.yaml': `
vars: { greeting: "Hello \${who}", who: world, tier: file }
scenarios:
  - name: verbatim values
    steps:
      - open: "/form#written"
      - repeat: 1
        steps:
          - { fillForm: { Name: 007 } }
          - executeAction: Send
          - { fillForm: { Name: 1.10 } }
          - executeAction: Send
          - { fillForm: { Name: no } }
          - executeAction: Send
      - fillForm: { 2: b, 1: a }
      - expectText: two one
  - name: variables
    steps:
      - open: /form
      - read: Code
        as: code
      - request: POST /api/orders
        status: 201
        as: order
      - open: /orders/\${order.id}
      - expectScreen: /orders/:id
      - request: POST /log/variables
        body: { all: "\${greeting}|\${tier}|\${code}|\${order.lines[0].sku}|\${route.id}|\${env.COLOUR}|$\${plain}", lines: "\${order.lines}" }
  - name: unique
    each: [{ n: 1 }, { n: 2 }]
    steps:
      - { request: POST /log/unique, body: "\${unique}" }
      - { request: POST /log/unique, body: "\${unique}" }
  - name: row \${id}
    each: data/rows.csv
    steps:
      - { request: POST /log/rows, body: "\${id}=\${Full name}" }
  - name: missing response property
    steps:
      - { request: POST /api/orders, as: order }
      - open: /orders/\${order.idd}
`,
  'specs/data/rows.csv':
    '\ufeffAgents, by id\r\n\r\nID;Full name\r\n007;"Bond; ""James"""\r\n008;${greeting}\r\n;\r\n\r\n',
  'specs/flows/send.flow.yaml': `
params: { text: , list: flows }
steps:
  - request: POST /log/\${list}
    body: \${text}
    as: responseBody
  - if: { expectText: never shown }
    else:
      - request: GET /api/\${text}
`,
  'specs/control.yaml': `
scenarios:
  - name: flow
    vars: { text: mine }
    steps:
      - runFlow: flows/send.flow.yaml
        with: { text: offer }
      - { request: POST /log/flows, body: "\${text} \${responseBody}" }
  - name: failure in a flow
    steps:
      - runFlow: flows/send.flow.yaml
        with: { text: broken, list: other }
  - name: if and repeat
    steps:
      - open: /late
      - if: { expectText: Half price }
        timeout: 20s
        then:
          - repeat: 3
            as: round
            steps: [{ request: POST /log/control, body: "then \${round}" }]
        else: [{ request: POST /log/control, body: wrong }]
      - if: { expectAction: Accept }
        then: [{ request: POST /log/control, body: wrong }]
      - screenshot: the offer
      - wait: 10ms
  - name: mocks
    steps:
      - { mock: GET /api/offer, body: { text: Mocked } }
      - { mock: POST /api/offer, status: 500 }
      - open: /late
      - expectText: Mocked
      - { mock: GET /api/:name, status: 503, delay: 50ms }
      - reload
      - expectText: Status 503
      - { mock: /api/offer, abort: true }
      - reload
      - expectText: Offline
  - name: context options
    use: { locale: de-DE, viewport: { width: 400, height: 500 } }
    steps:
      - open: /device
      - expectText: de-DE 400
  - name: skipped
    skip: not today
    steps: [{ request: POST /log/control, body: "\${secret.NEVER_SET}" }]
`,
  'specs/after.yaml': `
before: [{ request: POST /log/hooks, body: file before }]
after: [{ request: POST /log/hooks, body: file after }]
scenarios:
  - name: late failure
    before: [{ request: POST /log/hooks, body: scenario before }]
    steps:
      - open: /form
      - executeAction: Break
    after:
      - request: GET /api/broken
`,
};

const requestBodiesByLog: Record<string, string[]> = {};
let project: TestProject;
let run: CliResult;

beforeAll(async () => {
  const logRequestBody = async (request: IncomingMessage) => {
    const logName = (request.url ?? '').replace('/log/', '');
    requestBodiesByLog[logName] = [...(requestBodiesByLog[logName] ?? []), await text(request)];
  };
  const app = await servePages({
    '/form': FORM_PAGE,
    '/late': DELAYED_CONTENT_PAGE,
    '/device': '<script>document.write(navigator.language + " " + innerWidth)</script>',
    '/api/offer': (_, response) => setTimeout(() => response.end('{"text":"Half price"}'), 300),
    '/api/broken': (_, response) => setTimeout(() => response.writeHead(500).end('No such luck'), 100),
    '/api/orders': (_, response) => response.writeHead(201).end('{"id":9007199254740993,"lines":[{"sku":"K1"}]}'),
    '*': (request, response) =>
      (request.url?.startsWith('/log/') ? logRequestBody(request) : Promise.resolve()).then(() => response.end('ok')),
  });
  project = createProject({ ...FILES, '.env': 'COLOUR="dark red"\n' });
  run = await project.runScenarios(app.url, ['--var', 'tier=flag', '--step-timeout', '10s']);
});

const expectScenarioPassed = (name: string) => expect(run.getScenario(name).status, run.output).toBe('passed');

describe('values and variables', () => {
  test('scalar values are entered verbatim, and fields are filled in source order', () => {
    expectScenarioPassed('verbatim values');
    expect(requestBodiesByLog.written).toEqual(['007', '1.10', 'no']);
  });

  test('variables resolve from every source, and interpolation is not recursive', () => {
    expectScenarioPassed('variables');
    expect(JSON.parse(requestBodiesByLog.variables[0])).toEqual({
      all: 'Hello world|flag|A-${x}|K1|9007199254740993|dark red|${plain}',
      lines: [{ sku: 'K1' }],
    });
  });

  test('the unique variable is constant within a test and differs between tests', () => {
    expectScenarioPassed('unique (row 2)');
    const [firstValue, secondValue, thirdValue, fourthValue] = requestBodiesByLog.unique;
    expect([firstValue === secondValue, secondValue === thirdValue, thirdValue === fourthValue]).toEqual([
      true,
      false,
      true,
    ]);
  });

  test('a CSV file exported from a spreadsheet generates one test per row', () => {
    expectScenarioPassed('row 007');
    expect(requestBodiesByLog.rows).toEqual(['007=Bond; "James"', '008=${greeting}']);
  });

  test('a property path that is missing from a response fails the step with a suggestion', () => {
    expect(run.getScenario('missing response property').failure).toMatchObject({
      kind: 'invalid-value',
      line: 41,
      hint: 'Did you mean "id"?',
    });
  });
});

describe('control flow', () => {
  test('flow parameters are local to the flow, and captured variables are visible to the caller', () => {
    expectScenarioPassed('flow');
    expect(requestBodiesByLog.flows).toEqual(['offer', 'mine ok']);
  });

  test('a failure in a flow reports the flow line and the caller line, without a stack trace', () => {
    expect(run.getScenario('failure in a flow').failure).toMatchObject({ file: 'specs/flows/send.flow.yaml', line: 9 });
    expect(run.output).toContain('from specs/control.yaml:11 (runFlow)');
    expect(run.output).toMatch(/> +9 \| +- request: GET/);
    expect(run.output).not.toMatch(/\.js:\d+/);
  });

  test('the if step waits for page idle, and the repeat step exposes the iteration number', () => {
    expectScenarioPassed('if and repeat');
    expect(requestBodiesByLog.control).toEqual(['then 1', 'then 2', 'then 3']);
    expect(project.listFiles('test-results').filter((file) => file.endsWith('the-offer.png'))).toHaveLength(1);
  });

  test('after hooks run after a failure and do not replace that failure', () => {
    const { failure, warnings } = run.getScenario('late failure');
    expect(failure).toMatchObject({ kind: 'action-failed', line: 9 });
    expect(warnings).toEqual([expect.stringContaining('GET /api/broken')]);
    expect(requestBodiesByLog.hooks).toEqual(['file before', 'scenario before', 'file after']);
  });
});

test('the most recent matching mock responds, and an unmatched mock produces a warning', () => {
  expectScenarioPassed('mocks');
  expect(run.getScenario('mocks').warnings).toEqual(['No request matched the mock POST /api/offer']);
});

test('the use key sets context options, and the skip key skips the scenario with its reason', () => {
  expectScenarioPassed('context options');
  expect(run.getScenario('skipped')).toMatchObject({
    status: 'skipped',
    skipReason: 'not today',
    file: 'specs/control.yaml',
    line: 44,
  });
  expect(run.code).toBe(1);
});
