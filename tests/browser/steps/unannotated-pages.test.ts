import { definePageTests } from '../../support/page-tests.ts';

const renderMailItem = (subject: string) =>
  `<li><a href="#" onclick="appendText('Opened ${subject}')"><div>${subject} <small>To: kim</small></div><div>09:41</div></a></li>`;
const renderGroup = (name: string) =>
  `<div class="group"><h3>${name}</h3><p>All ${name}</p><button onclick="appendText('Folded ${name}')">Fold</button></div>`;

definePageTests({
  'A message list without ARIA roles': {
    page: `<style>i::before { content: '\\f021' }</style>
      <ul class="mail-toolbar">
        <li><a href="#" title="Refresh mail" onclick="appendText('Refreshed')"><i></i></a></li>
        <li><button onclick="appendText('Drafts shown')">Drafts (12)</button></li>
        <li><button>Send (later)</button></li>
        <li><button>Save <b>as draft</b></button></li>
      </ul>
      <span title="Star" style="cursor: pointer" onclick="appendText('Starred')">★</span> <span title="Quota">80%</span>
      <ul>${renderMailItem('Welcome')}${renderMailItem('Welcome back')}</ul>
      <ul class="lunch-menu"><li>Soup <button>Order</button></li></ul>`,
    scenarios: {
      'uses tooltips as icon names': [
        'executeAction: refresh-mail',
        'expectText: Refreshed',
        'executeAction: Star',
        'expectText: Starred',
        'executeAction: Quota  # locate-failed: Refresh mail',
      ],
      'locates a message by its subject': [
        'executeAction: Welcome back',
        'expectText: Opened Welcome back',
        'executeAction: Welcome',
        'expectText: { exact: Opened Welcome }',
        'executeAction: Save  # locate-failed',
      ],
      'ignores a parenthesized number in a name, but not a parenthesized word': [
        'executeAction: Drafts',
        'expectText: Drafts shown',
        'executeAction: Send  # locate-failed',
      ],
      'does not count toolbar entries as list items': ['expectEntity: item, count: 3'],
    },
  },
  'Repeated containers in one section': {
    page: `<section>${renderGroup('pets')}${renderGroup('orders')}</section>
      <input placeholder="Age" class="invalid"> <input placeholder="Name"> <textarea></textarea>`,
    scenarios: {
      'scopes the first heading to its container': [
        'executeAction: Fold, in: pets',
        'expectText: Folded pets',
        'expectText: All orders, in: pets  # expectation-failed',
      ],
      'lists the headings that disambiguate duplicate targets': ['executeAction: Fold  # ambiguous-target: orders'],
      'detects a validation error from a CSS class': [
        'expectField: Age, error: true',
        'expectField: Name, error: false',
      ],
      'lists an unnamed field by its type': ['fillForm: { Body: x }  # locate-failed: textarea'],
    },
  },
});
