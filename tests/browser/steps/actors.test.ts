import { definePageTests } from '../../support/page-tests.ts';
import { handleApiRequest } from '../../support/pages.ts';

const savedKeys = new Set<string>();
const subscriberResponses: { write(text: string): unknown }[] = [];

const SUBSCRIBE_AS_READER = ['switchActor: reader', 'open: ~/?subscribe', 'expectText: Live', 'switchActor: author'];

definePageTests(
  {
    actors: {
      page: `<button onclick="fetch('/save' + location.search, { method: 'POST' }).then(() => showToast('Sent'))">Send</button>
        <button onclick="setTimeout(() => callApi('POST', 'status=500'), 1500)">Autosave</button><button>Nothing</button>
        <script>if (location.search === '?subscribe') Object.assign(new EventSource('/events'), {
          onopen: () => appendText('Live'), onmessage: () => showToast('New message') });</script>`,
      settingsVariants: [{ actors: { author: {}, reader: {} } }],
      scenarios: {
        "a request waits for the previous actor's mutation": [
          'open: ~/?slow',
          'executeAction: Send',
          'switchActor: reader',
          'request: GET /saved?slow',
        ],
        "a signal matches the active actor's live update, and not the other actor's event": [
          ...SUBSCRIBE_AS_READER,
          'executeAction: Send',
          'switchActor: reader',
          'assertSuccess: [toast.contains: New message]',
          'assertSuccess: [toast.contains: Sent] # signal-missing: since executeAction Send',
        ],
        "another actor's action makes earlier events stale": [
          ...SUBSCRIBE_AS_READER,
          'executeAction: Send',
          'switchActor: reader',
          'expectText: New message',
          'switchActor: author',
          'executeAction: Nothing',
          'switchActor: reader',
          'assertSuccess: [toast.contains: New message] # signal-missing: since executeAction Nothing',
        ],
        'the final wait covers an inactive actor': [
          'executeAction: Autosave # action-failed: 500',
          'switchActor: reader',
          'open: ~/',
        ],
      },
    },
  },
  (request, response) => {
    const { pathname, search } = new URL(request.url ?? '', 'http://localhost');
    if (pathname === '/saved') response.writeHead(savedKeys.has(search) ? 200 : 404).end();
    else if (pathname === '/events') {
      response
        .writeHead(200, { 'content-type': 'text/event-stream' })
        .write(': Firefox opens a stream at its first byte\n\n');
      subscriberResponses.push(response);
    } else if (pathname === '/save')
      setTimeout(
        () => {
          savedKeys.add(search);
          response.end();
          for (const subscriberResponse of subscriberResponses) subscriberResponse.write('data: saved\n\n');
        },
        search ? 300 : 0,
      );
    else handleApiRequest(request, response);
  },
);
