// Changes to the example app that preserve its behavior. No test should fail on any of them.
import { createPatch, createStylePatch, type Patch } from './patch.ts';

const PHONE_FIELD_SOURCE = `<TextField label="Phone" type="tel" {...bind('phone')} />`;
const SEATS_FIELD_SOURCE = `<TextField label="Seats" type="number" {...bind('seats')} />`;

export const REFACTORS: Record<string, Patch[]> = {
  'Classes are renamed': [
    createPatch('buttons', '`button ${look}`', '`btn btn-${look}`'),
    createStylePatch('.btn { padding: 8px 16px; }'),
  ],
  'Wrapper elements are added to screens': [
    createPatch('layout', '</header>\n      {children}', '</header><div><div>{children}</div></div>'),
  ],
  'Button texts move into spans, beside an icon': [
    createPatch(
      'buttons',
      'data-ai-action={name} {...props} />;\n}\n\n/**',
      'data-ai-action={name} {...props}><span aria-hidden>▸</span><span>{props.children}</span></button>;\n}\n\n/**',
    ),
  ],
  'Two fields are swapped': [
    createPatch('form', PHONE_FIELD_SOURCE, ''),
    createPatch('form', SEATS_FIELD_SOURCE, SEATS_FIELD_SOURCE + PHONE_FIELD_SOURCE),
  ],
  'A button is reworded': [createPatch('form', 'Save customer', 'Save')],
  'A label is reworded': [createPatch('form', 'label="Company name"', 'label="Organisation"')],
  'Required fields get an asterisk': [
    createPatch('fields', '{label}</label>\n      <input', "{label}{input.required && ' *'}</label><input"),
  ],
  'An optional field is added': [
    createPatch(
      'form',
      PHONE_FIELD_SOURCE,
      `${PHONE_FIELD_SOURCE}<TextField label="Website" {...bind('website')} value={undefined} />`,
    ),
  ],
  'The list sort order is reversed': [
    createPatch('customerApi', 'a.name.localeCompare(b.name)', 'b.name.localeCompare(a.name)'),
  ],
  'A column is added to the list': [
    createPatch('list', "'Email', 'Plan',", "'Email', 'Seats', 'Plan',"),
    createPatch('list', '<td>{customer.email}</td>', '<td>{customer.email}</td><td>{customer.seats}</td>'),
  ],
  'The search debounce delay is increased': [createPatch('list', 'SEARCH_DELAY_MS = 150', 'SEARCH_DELAY_MS = 500')],
  'Toasts have a shorter duration and are at the top': [
    createPatch('toasts', 'SHOWN_FOR_MS = 4000', 'SHOWN_FOR_MS = 1500'),
    createStylePatch('.toasts { inset: 12px 40% auto auto; }'),
  ],
  'Screens and dialogs slide in': [createStylePatch('main, dialog { animation: rise 250ms ease-out; }')],
  'Navigation links trigger a full page load': [
    createPatch('buttons', 'event.ctrlKey || event.metaKey', "name.startsWith('go-to')"),
  ],
  'Requests use XMLHttpRequest': [
    createPatch(
      'api',
      'await fetch(path, { method, body: JSON.stringify(body) });',
      `await new Promise((resolve) => {
        const request = new XMLHttpRequest();
        request.open(method, path);
        request.onload = () => resolve(new Response(request.responseText, { status: request.status }));
        request.send(JSON.stringify(body));
      });`,
    ),
  ],
  'The app polls in the background': [
    createPatch('app', 'function Redirect', "setInterval(() => fetch('/api/account'), 400);\nfunction Redirect"),
  ],
};
