// Known channels through which browser state can leak from one scenario to the next.
import type { RequestListener } from 'node:http';
import { createPageWithHelpers, handleApiRequest } from './pages.ts';

const LATE_COOKIE_URL = "'/api/b?delay=300&cookie=b=1%3B Path=/'";
const DETECT_LATE_COOKIE = "await sleep(450) || await fetchText('/echo')";
const CACHE_CONTROL = {
  stale: 's-maxage=60, stale-while-revalidate=31535940',
  'static.js': 'public, max-age=31536000',
};

/**
 * `writeScript` stores state, and `detectScript` is truthy if that state exists. `isPageReusable` is true if the page
 * can be reset afterwards. `stepBefore` and `stepAfter` run before and after `writeScript`.
 */
export const STATE_CHANNELS: Record<
  string,
  { writeScript: string; detectScript: string; isPageReusable?: boolean; stepBefore?: string; stepAfter?: string }
> = {
  cookie: {
    writeScript: "document.cookie = 'a=1; max-age=600'",
    detectScript: 'document.cookie',
    isPageReusable: true,
  },
  'HttpOnly cookie': {
    writeScript: "await callApi('GET', 'cookie=h=1%3B HttpOnly%3B Path=/')",
    detectScript: "await fetchText('/echo')",
    isPageReusable: true,
  },
  'local storage': {
    writeScript: 'setInterval(() => (localStorage.a = 1), 1)',
    detectScript: 'localStorage.length',
    isPageReusable: true,
  },
  'session storage': {
    writeScript: 'sessionStorage.a = 1',
    detectScript: 'sessionStorage.length',
    isPageReusable: true,
  },
  'window name': { writeScript: "window.name = 'a'", detectScript: 'window.name', isPageReusable: true },
  history: {
    writeScript: "history.pushState(1, '', '?a')",
    detectScript: 'history.length > 2 || history.state || navigation.canGoBack || document.referrer',
    isPageReusable: true,
  },
  unloading: {
    writeScript:
      "onpagehide = onbeforeunload = document.onvisibilitychange = () => { localStorage.a = sessionStorage.a = 1; document.cookie = 'u=1'; window.name = 'a' }",
    detectScript: 'localStorage.length || sessionStorage.length || document.cookie || window.name',
    isPageReusable: true,
  },
  'requests at the last unload': {
    writeScript: `addEventListener('pagehide', () => { new Image().src = ${LATE_COOKIE_URL}; navigator.sendBeacon(${LATE_COOKIE_URL}) })`,
    detectScript: DETECT_LATE_COOKIE,
    isPageReusable: true,
  },
  'image request at an earlier unload': {
    writeScript: `addEventListener('pagehide', () => (new Image().src = ${LATE_COOKIE_URL}))`,
    stepAfter: 'reload',
    detectScript: DETECT_LATE_COOKIE,
  },
  'link ping': {
    writeScript: `document.body.append(Object.assign(document.createElement('a'), { href: '/echo', ping: ${LATE_COOKIE_URL}, text: 'Ping' }))`,
    stepAfter: '{ executeAction: Ping }',
    detectScript: DETECT_LATE_COOKIE,
  },
  'stale-while-revalidate cache': {
    writeScript: "await fetchText('/counted/stale')",
    detectScript: "await wasCached('stale', () => fetchText('/counted/stale'))",
    isPageReusable: true,
  },
  'static file cache': {
    writeScript: "await loadScript('/counted/static.js')",
    detectScript: "await wasCached('static.js', () => loadScript('/counted/static.js'))",
    isPageReusable: true,
  },
  'preflight cache': {
    writeScript: 'await sendPreflightedRequest()',
    detectScript: "await wasCached('preflight', sendPreflightedRequest)",
    isPageReusable: true,
  },
  'HTTP cache': {
    writeScript: "await fetchText('/counted/fetch')",
    detectScript: "await wasCached('fetch', () => fetchText('/counted/fetch'))",
    isPageReusable: true,
  },
  'script cache': {
    writeScript: "await loadScript('/counted/js')",
    detectScript: "await wasCached('js', () => loadScript('/counted/js'))",
    isPageReusable: true,
  },
  'redirect cache': {
    writeScript: "await fetchText('/api/moved?status=301&cache=600&location=/counted/moved')",
    detectScript:
      "await wasCached('moved', () => fetchText('/api/moved?status=301&cache=600&location=/counted/moved'))",
    isPageReusable: true,
  },
  pointer: { writeScript: '', detectScript: "await sleep(150) || $('button:hover')", isPageReusable: true },
  mock: {
    writeScript: '',
    stepBefore: '{ mock: GET /echo, body: mocked }',
    detectScript: "await fetchText('/echo')",
    isPageReusable: true,
  },
  lock: {
    writeScript: "navigator.locks.request('a', () => new Promise(() => {}))",
    detectScript: '(await navigator.locks.query()).held.length',
    isPageReusable: true,
  },
  download: {
    writeScript: "Object.assign(document.createElement('a'), { href: '/counted/file', download: 'a.txt' }).click()",
    stepAfter: '{ assertSuccess: [download.completed: a.txt] }',
    detectScript: "await wasCached('file', () => fetchText('/counted/file'))",
    isPageReusable: true,
  },
  selection: {
    writeScript:
      "getSelection().selectAllChildren(document.body); document.body.style.height = '9000px'; scrollTo(0, 500)",
    detectScript: 'String(getSelection()) || scrollY || document.activeElement !== document.body',
    isPageReusable: true,
  },
  'late IndexedDB': {
    writeScript: "setInterval(() => (window.db ??= indexedDB.open('a')), 15)",
    stepAfter: '{ wait: 50ms }',
    detectScript: '(await indexedDB.databases()).length',
  },
  IndexedDB: { writeScript: "window.db = indexedDB.open('a')", detectScript: '(await indexedDB.databases()).length' },
  'cache storage': { writeScript: "await caches.open('a')", detectScript: "await caches.has('a')" },
  files: {
    writeScript: "await (await navigator.storage.getDirectory()).getFileHandle('a', { create: true })",
    detectScript: '!(await (await navigator.storage.getDirectory()).keys().next()).done',
  },
  'service worker': {
    writeScript: "await navigator.serviceWorker.register('/worker.js')",
    detectScript: '(await navigator.serviceWorker.getRegistrations()).length',
  },
  'shared worker': {
    writeScript: 'await getWorkerConnectionCount()',
    detectScript: '(await getWorkerConnectionCount()) > 1',
  },
  'late beacon': { writeScript: `navigator.sendBeacon(${LATE_COOKIE_URL})`, detectScript: DETECT_LATE_COOKIE },
  'another origin': { writeScript: "await queryFrame('write')", detectScript: "await queryFrame('detect')" },
  HSTS: { writeScript: "await fetchText('/strict')", detectScript: "location.protocol !== 'http:'" },
  'second tab': {
    writeScript: "open('/').name = 'other'",
    detectScript: "open('', 'other').location.href !== 'about:blank'",
  },
};

const HELPER_SCRIPT = `
  const fetchText = async (url) => (await fetch(url)).text();
  const loadScript = (src) => new Promise((onload) => document.body.append(Object.assign(document.createElement('script'), { src, onload })));
  const wasCached = async (name, load) => { const before = await fetchText('/count/' + name); await load(); return before === await fetchText('/count/' + name) };
  const sendPreflightedRequest = () => fetch(otherOrigin + '/preflight', { method: 'PUT' });
  const getWorkerConnectionCount = () => new Promise((resolve) => { new SharedWorker('/worker.js').port.onmessage = ({ data }) => resolve(data) });
  const queryFrame = (operation) => new Promise((resolve) => {
    onmessage = ({ data }) => resolve(data);
    document.body.append(Object.assign(document.createElement('iframe'), { src: otherOrigin + '/frame?' + operation }));
  });`;

export function createIsolationPages() {
  const requestCounts: Record<string, number> = {};
  const handleCountedRequest: RequestListener = (request, response) => {
    seenSockets.add(request.socket);
    const [, routeName, name] = request.url.split('/');
    if (routeName === 'api') return handleApiRequest(request, response);
    if (routeName === 'counted') requestCounts[name] = (requestCounts[name] ?? 0) + 1;
    if (request.method === 'OPTIONS') requestCounts.preflight = (requestCounts.preflight ?? 0) + 1;
    if (routeName === 'preflight') {
      response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-methods', 'PUT');
      response.setHeader('access-control-max-age', '600');
    }
    if (routeName === 'strict') response.setHeader('strict-transport-security', 'max-age=600');
    response.writeHead(200, {
      'cache-control': routeName === 'counted' ? (CACHE_CONTROL[name] ?? 'max-age=600') : 'no-store',
    });
    response.end(String(routeName === 'echo' ? (request.headers.cookie ?? '') : (requestCounts[name] ?? 0)));
  };
  // Connections belong to a browser context, so a request on a previously seen socket indicates that the page was
  // reused.
  const seenSockets = new WeakSet();
  const wasReused: boolean[] = [];
  const createChannelHandler =
    ({ writeScript, detectScript }, index): RequestListener =>
    (request, response) => {
      if (request.url.endsWith('?detect')) wasReused[index] ??= seenSockets.has(request.socket);
      seenSockets.add(request.socket);
      response.setHeader('content-type', 'text/html');
      response.end(
        createPageWithHelpers(`<button id="write">Write</button><script>${HELPER_SCRIPT}
      $('#write').onclick = async () => { ${writeScript}; appendText('Stored') };
      if (location.search) (async () => appendText('Found: ' + Boolean(${detectScript})))();</script>`),
      );
    };
  const pages = {
    ...Object.fromEntries(
      Object.values(STATE_CHANNELS).map((channel, index) => [`/${index}`, createChannelHandler(channel, index)]),
    ),
    '/frame':
      "<script>parent.postMessage(localStorage.length + sessionStorage.length, '*'); if (location.search === '?write') localStorage.a = sessionStorage.a = 1</script>",
    '/worker.js': 'let n = 0; onconnect = ({ ports }) => ports[0].postMessage(++n)',
    '*': handleCountedRequest,
  };
  return { pages, wasReused };
}

/**
 * Returns YAML with two scenarios per channel and round: the first writes state, and the second asserts its absence.
 * They must run in order on one worker.
 */
export function buildIsolationScenarios(roundCount = 1) {
  const formatScenarioPair = ([name, { stepBefore, stepAfter }], index, roundIndex) => `
  - name: write ${name} ${roundIndex}
    steps: [${[`{ open: /${index} }`, stepBefore, '{ executeAction: Write }', '{ expectText: Stored }', stepAfter].filter(Boolean)}]
  - name: detect ${name} ${roundIndex}
    steps: [{ open: "/${index}?detect" }, { expectText: "Found: false" }]`;
  const scenariosByRound = Array.from({ length: roundCount }, (_, roundIndex) =>
    Object.entries(STATE_CHANNELS).map((channelEntry, index) => formatScenarioPair(channelEntry, index, roundIndex)),
  );
  return `scenarios:${scenariosByRound.flat().join('')}\n`;
}
