import { text } from 'node:stream/consumers';
import { beforeAll, expect, test } from 'vitest';
import { type CliResult, createProject, servePages } from '../support/project.ts';

const LOGIN_FORM = `<form method="post" action="/enter"><label>User <input name="user"></label>
<label>Password <input type="password"></label><button>Enter</button></form>`;

const FILES = {
  'specs/login.flow.yaml': `params: { user: ada }
steps:
  - open: /
  - { fillForm: { User: "\${user}" }, submit: true }
  - expectText: Hello \${user}
`,
  'specs/a.yaml': `session: login.flow.yaml
scenarios:
  - { name: logout, steps: [open: /, executeAction: Leave] }
  - name: actors
    actors:
      ada: { session: login.flow.yaml, use: { locale: de-DE } }
      bob: { session: { flow: login.flow.yaml, with: { user: bob }, shared: false } }
    after: [expectText: Hello ada de-DE]
    steps: [open: /, switchActor: bob, open: /, expectText: Hello bob en-US, executeAction: Leave]
  - { name: silent logout, steps: [request: POST /leave] }
  - name: lost session
    steps:
      - setClock: 2030-01-01
      - open: /
      - expectText: Hello ada
      - open: /leave
      - { expectText: Hello ada, timeout: 200ms }
`,
  'specs/b.yaml': `actors: { ada: {}, bob: {} }
after: [request: GET /]
scenarios:
  - { name: failed cleanup, steps: [switchActor: ada], after: [switchActor: bob, open: /broken, executeAction: Delete] }
`,
};

const loginUsers: string[] = [];
let run: CliResult;

beforeAll(async () => {
  const usersByCookie = new Map<string | undefined, string>();
  const app = await servePages({
    '/': ({ headers }, response) => {
      const user = usersByCookie.get(headers.cookie);
      const homePage = `Hello ${user} ${headers['accept-language']} <form method="post" action="/leave"><button>Leave</button></form>`;
      response.writeHead(200, { 'content-type': 'text/html' }).end(user ? homePage : LOGIN_FORM);
    },
    '/enter': async (request, response) => {
      const user = (await text(request)).replace('user=', '');
      const cookie = `id=${loginUsers.push(user)}`;
      usersByCookie.set(cookie, user);
      response.writeHead(303, { location: '/', 'set-cookie': cookie }).end();
    },
    '/broken': `<button onclick="fetch('/missing', { method: 'POST' })">Delete</button>`,
    '/leave': ({ headers }, response) => {
      usersByCookie.delete(headers.cookie);
      response.writeHead(303, { location: '/' }).end();
    },
  });
  run = await createProject(FILES).runScenarios(app.url, ['--step-timeout', '10s']);
});

test('each actor has its own login and options, and `after` runs as the first', () => {
  const { status, steps } = run.getScenario('actors');
  expect(status, run.output).toBe('passed');
  expect(steps.map(({ actor }) => actor)).toEqual(['ada', 'bob', 'bob', 'bob', 'bob', 'ada', 'ada']);
});

test('each logout of the shared login causes one new login, and the first causes a warning', () => {
  expect(loginUsers).toEqual(['ada', 'ada', 'bob', 'ada']);
  expect(run.results.scenarios.flatMap(({ warnings }) => warnings)).toEqual([
    expect.stringMatching(/after the scenario "logout" logged out.*shared: false/),
  ]);
});

test('a session that is lost after the first step fails the scenario, with a hint', () => {
  expect(run.getScenario('lost session').failure).toMatchObject({
    line: 17,
    hint: expect.stringContaining('login.flow.yaml is no longer valid'),
  });
});

test("another actor's failure in one `after` list does not skip the next list", () => {
  const { failure, steps } = run.getScenario('failed cleanup');
  expect(failure).toMatchObject({ kind: 'action-failed' });
  expect(steps.at(-1)).toMatchObject({ verb: 'request', actor: 'ada', status: 'passed' });
});
