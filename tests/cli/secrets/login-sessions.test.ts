import { readdirSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { beforeAll, expect, test } from 'vitest';
import { extractTexts } from '../../support/extract-texts.ts';
import { type CliResult, createProject, servePages, type TestProject } from '../../support/project.ts';

const SECRET = 'Zq9 &wombat/"7';
const TOKEN = 'cookie-f00dfeed';

const LOGIN_PAGE = `<form onsubmit="event.preventDefault(); fetch('/api/login', { method: 'POST', body: user.value + ':' + key.value })
.then((r) => { if (r.ok) { localStorage.user = user.value; location = '/home'; } })">
<label>User <input id="user"></label><label>Key <input id="key"></label><button>Sign in</button></form>`;

const HOME_PAGE = `<h1>Home</h1><script>document.write(localStorage.user ? 'Hello ' + localStorage.user : 'Anonymous');
if (location.search) localStorage.user = 'modified';</script>`;

const FILES = {
  '.env': `OTHER=1\r\n  \r\nKEY='${SECRET}'\n`,
  'specs/login.flow.yaml': `params: [user]
steps:
  - open: /login
  - fillForm: { User: "\${user}", Key: "\${secret.KEY}" }
    submit: true
  - expectScreen: /home
`,
  'specs/sessions.yaml': `scenarios:
  - name: \${user} \${n}
    each: [{ user: ada, n: 1 }, { user: ada, n: 2 }, { user: bob, n: 1 }, { user: eve, n: 1 }, { user: eve, n: 2 }]
    session: { flow: login.flow.yaml, with: { user: "\${user}" } }
    steps:
      - open: /home?modify
      - expectText: Hello \${user}
      - request: GET /api/me
  - name: anonymous
    steps:
      - open: /home
      - expectText: Anonymous
      - { request: GET /api/me, status: 401 }
`,
  'specs/leak.yaml': `name: typed \${secret.KEY}
steps:
  - { request: "POST /echo?q=\${secret.KEY}", body: { key: "\${secret.KEY}" }, headers: { x-note: "\${secret.KEY}" } }
  - open: /echo
  - fillForm: { Key: "\${secret.KEY}" }
    submit: true
  - expectText: You sent \${secret.KEY}
  - expectField: Key
    value: not \${secret.KEY}
    timeout: 200ms
`,
  'specs/unrelated.yaml': `name: unrelated
steps:
  - open: /profile
  - executeAction: Nothing
    timeout: 200ms
`,
};

const loginRequestBodies: string[] = [];
let project: TestProject;
let tempDirectory: TestProject;
let run: CliResult;

beforeAll(async () => {
  const app = await servePages({
    '/login': LOGIN_PAGE,
    '/home': HOME_PAGE,
    '/profile': `<button>Copy ${SECRET.replace('&', '&amp;')}</button>`,
    '/echo': `<form><label>Key <input name="q"></label><button>Go</button></form><p role="status" id="out"></p>
      <script>const q = new URLSearchParams(location.search).get('q'); if (q) { out.textContent = 'You sent ' + q; document.forms[0].q.value = q; console.error(q); }</script>`,
    '/api/me': (request, response) => response.writeHead(request.headers.cookie?.includes(TOKEN) ? 200 : 401).end(),
    '/api/login': async (request, response) => {
      const requestBody = await text(request);
      loginRequestBodies.push(requestBody);
      response
        .writeHead(requestBody.startsWith('eve') ? 500 : 200, { 'set-cookie': `id=${TOKEN}; Path=/; HttpOnly` })
        .end();
    },
  });
  project = createProject(FILES);
  tempDirectory = createProject();
  const env = {
    TMPDIR: tempDirectory.directory,
    TEMP: tempDirectory.directory,
    PLAYWRIGHT_JSON_OUTPUT_FILE: 'out.json',
    PLAYWRIGHT_JUNIT_OUTPUT_FILE: 'out.xml',
    PLAYWRIGHT_HTML_OPEN: 'never',
  };
  const reporterFlags = ['--reporter', 'list,json,junit,html,blob'];
  const commonFlags = ['--workers', '2', '--step-timeout', '10s', ...reporterFlags];
  run = await project.runScenarios(app.url, [...commonFlags, '--trace', 'on'], { env });
});

test('a login flow runs once per parameter set across all workers', () => {
  for (const name of ['ada 1', 'ada 2', 'bob 1', 'anonymous'])
    expect(run.getScenario(name).status, run.output).toBe('passed');
  expect(loginRequestBodies.toSorted()).toEqual(['ada', 'bob', 'eve'].map((user) => `${user}:${SECRET}`));
});

test('a failed login fails each dependent scenario at the line in the flow file', () => {
  for (const name of ['eve 1', 'eve 2']) {
    expect(run.getScenario(name).failure).toMatchObject({
      kind: 'action-failed',
      file: 'specs/login.flow.yaml',
      line: 4,
    });
  }
});

test('the stored login state is deleted when the run ends', () => {
  expect(readdirSync(tempDirectory.directory).filter((name) => name.startsWith('cortex-test'))).toEqual([]);
});

test('only scenarios with no secret are traced', () => {
  const traces = project.listFiles('test-results').filter((file) => file.endsWith('trace.zip'));
  expect(traces.map((file) => /unrelated|anonymous/.exec(file)?.[0]).sort()).toEqual(['anonymous', 'unrelated']);
});

test('no output of a failing run contains the secret or the session cookie', () => {
  expect(run.getScenario('typed ${secret.KEY}').failure?.line).toBe(8);
  expect(run.getScenario('unrelated').failure?.offered?.join()).toContain('Copy •••');
  // The "unrelated" scenario references no secret, so --trace applies to it. Traces are excluded because they record
  // page content verbatim.
  const outputFiles = project.listFiles().filter((file) => !(file in FILES) && !/(trace|data\/\w+)\.zip$/.test(file));
  expect(outputFiles).toEqual(
    expect.arrayContaining(['out.json', 'out.xml', 'playwright-report/index.html', 'cortex-report/index.html']),
  );
  const texts = [
    ['the terminal', run.output],
    ...outputFiles.flatMap((file) => extractTexts(file, readFileSync(project.getPath(file)))),
  ];
  expect(texts.some(([name]) => name.endsWith('report.jsonl'))).toBe(true);
  const leaks = texts.flatMap(
    ([name, content]) => content.match(/(wombat|f00dfeed).{0,100}/gi)?.map((line) => `${name}: ${line}`) ?? [],
  );
  expect(leaks).toEqual([]);
});
