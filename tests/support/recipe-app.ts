// The app that the scenarios of docs/recipes.md run against.
import { randomInt, randomUUID } from 'node:crypto';
import type { RequestListener } from 'node:http';
import { text } from 'node:stream/consumers';
import { servePages } from './project.ts';

const BACKGROUND_DELAY_MS = 300;

type PageHandler = (input: {
  form: Record<string, string>;
  user: string;
  id: string;
}) => string | { location: string; user?: string };

const renderForm = (label: string, extraHtml = '', attributes = '') =>
  `<form method="post"><label>${label} <input name="${label}" ${attributes}></label>${extraHtml}<button>Send</button></form>`;

/** Serves the page, or the redirect, that `handlePage` returns. */
function createListener(handlePage: PageHandler): RequestListener {
  return async (request, response) => {
    const result = handlePage({
      form: Object.fromEntries(new URLSearchParams(await text(request))),
      user: /user=(\w+)/.exec(request.headers.cookie ?? '')?.[1] ?? '',
      id: request.url.split('/').at(-1),
    });
    if (typeof result === 'string') return response.writeHead(200, { 'content-type': 'text/html' }).end(result);
    response
      .writeHead(303, { location: result.location, ...(result.user && { 'set-cookie': `user=${result.user}` }) })
      .end();
  };
}

const PRODUCTS_PAGE = `<table><caption>Products</caption><thead><tr><th>Name<th><button>Price</button><th>Quantity</thead><tbody></table>
<dl><dt>Total<dd></dl>
<script>
  const products = [['Desk', 1250.5], ['Lamp', 21.1], ['Chair', 120]];
  const currency = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
  const renderRows = () => document.querySelector('tbody').innerHTML = products.map(([name, price]) =>
    '<tr><td>' + name + '<td>' + currency.format(price) + '<td><input data-price="' + price + '">').join('');
  document.querySelector('button').onclick = () => { products.sort((left, right) => left[1] - right[1]); renderRows(); };
  oninput = ({ target }) => document.querySelector('dd').textContent = currency.format(target.dataset.price * target.value);
  renderRows();
</script>`;

const RESERVATION_PAGE = `<p></p><script>
  const formatDay = (timeMs) => new Date(timeMs).toLocaleDateString('en-GB', { day: 'numeric', month: 'long' });
  document.querySelector('p').textContent = 'Reserved until ' + formatDay(Date.now() + 1_200_000);
  setTimeout(() => document.querySelector('p').textContent = 'Your reservation has expired', 1_200_000);
</script>`;

function renderBookingResult(dueDate: string): string {
  const date = Temporal.PlainDate.from(dueDate);
  if (Temporal.Now.plainDateISO().until(date).days <= 30)
    return `Due on ${date.toLocaleString('en-GB', { dateStyle: 'long' })}`;
  const error = '<p id="error" class="error">Choose a date within the next 30 days</p>';
  return renderForm('Due date', error, 'type="date" aria-invalid="true" aria-describedby="error"');
}

/** Returns the app's URL. It sends its email through the Mailpit API at `mailUrl`. */
export async function startRecipeApp(mailUrl: string): Promise<string> {
  const [activationTokens, addressesByCode, readyExportIds, comments] = [new Set(), new Map(), new Set(), []];
  const sendEmail = (address: string, Subject: string, Text: string) =>
    setTimeout(() => {
      const body = JSON.stringify({ From: { Email: 'app@example.test' }, To: [{ Email: address }], Subject, Text });
      void fetch(`${mailUrl}/api/v1/send`, { method: 'POST', body });
    }, BACKGROUND_DELAY_MS);
  const handlers: Record<string, PageHandler> = {
    '/sign-up': () => renderForm('Email'),
    'POST /sign-up': ({ form }) => {
      const token = randomUUID().replaceAll('-', '');
      activationTokens.add(token);
      sendEmail(form.Email, 'Activate your account', `Open ${url}/activate/${token}.`);
      return 'Check your inbox';
    },
    '/activate': ({ id }) => (activationTokens.has(id) ? 'Your account is active' : 'Invalid link'),
    '/code': () => renderForm('Email'),
    'POST /code': ({ form }) => {
      if (form.Code) return `Signed in as ${addressesByCode.get(form.Code)}`;
      const code = `0${randomInt(10_000, 100_000)}`;
      addressesByCode.set(code, form.Email);
      sendEmail(form.Email, 'Your code', `Your code is ${code}.`);
      return renderForm('Code');
    },
    '/login': () => renderForm('Email'),
    'POST /login': ({ form }) => ({ location: '/comments', user: form.Email.split('@')[0] }),
    '/comments': () => renderForm('Comment'),
    'POST /comments': ({ form }) => `Comment ${comments.push(form.Comment)} was posted`,
    '/notifications': ({ user }) =>
      `<h1>Notifications</h1>${comments.filter((comment) => comment.includes(`@${user} `))}`,
    '/exports': ({ id }) =>
      id === 'exports'
        ? '<form method="post"><button>Start export</button></form>'
        : `Export ${readyExportIds.has(id) ? 'ready' : 'queued'}`,
    'POST /exports': () => {
      const id = String(randomInt(1e6));
      setTimeout(() => readyExportIds.add(id), BACKGROUND_DELAY_MS);
      return { location: `/exports/${id}` };
    },
    '/api': ({ id }) => JSON.stringify({ id, state: readyExportIds.has(id) ? 'ready' : 'queued' }),
    '/booking': () => renderForm('Due date', '', 'type="date"'),
    'POST /booking': ({ form }) => renderBookingResult(form['Due date']),
    '/reservation': () => RESERVATION_PAGE,
    '/products': () => PRODUCTS_PAGE,
  };
  const { url } = await servePages({
    '*': (request, response) => {
      const section = `/${request.url.split('/')[1]}`;
      createListener(handlers[`${request.method} ${section}`] ?? handlers[section] ?? (() => ''))(request, response);
    },
  });
  return url;
}
