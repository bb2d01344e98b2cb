import { definePageTests } from '../../support/page-tests.ts';

definePageTests({
  'whole words and numbers': {
    page: `<p>Status: Unpaid</p><p><span>Inbox</span><span>3</span></p><p><mark>Glo</mark>bex has 2 errors</p>
      <table><tr><td>Order 12<td>250<td><button>Delete</button></table>
      <button onclick="showToast('').innerHTML = '<b>Sent</b><i>11 items</i>'; $('table').insertRow().innerHTML = '<td>Order 3<td>100'">Send</button>`,
    scenarios: {
      'an element edge is a boundary, and a phrase may span it': [
        'expectText: Inbox',
        'expectText: Globex has',
        'expectText: { contains: paid }',
        'expectAction: Delete, in: { text: Order 12 }',
        'expectNoText: Order 1',
        'expectEntity: row, text: Order 1, count: 0',
        'expectText: Paid # expectation-failed: in "Status: Unpaid". To match a substring, write { contains: "Paid" }',
      ],
      'a scope does not select a longer number': [
        'executeAction: Delete, in: { text: Order 1 } # locate-failed: { contains: "Order 1" }',
      ],
      'an absence check finds a part of a word': ['expectNoText: error # expectation-failed: part of a longer word'],
      'signals use the same boundaries': [
        'executeAction: Send',
        'assertSuccess: [toast.contains: Sent, toast.contains: 11 items, { entity.added: row, text: Order 3 }]',
        'assertSuccess: [toast.contains: 1 item] # signal-missing: { contains: "1 item" }',
      ],
    },
  },
  'text that a user perceives': {
    page: `<p>Hello, &#x2068;Mira&#x2069;!</p><label>Amount <input value="5&nbsp;€&lrm;"></label>
      <p style="color: transparent">Skeleton</p><p style="-webkit-text-fill-color: oklch(0 0 0 / 0)">Unfilled</p>
      <p style="color: transparent; background: linear-gradient(red, blue) text"><b>Gradient</b></p>
      <div contenteditable aria-label="Comment"><p>Draft</p></div>
      <div style="overflow: hidden; height: 30px; transform: scale(1); clip-path: inset(0)"><button popovertarget="menu">More</button>
        <div id="menu" popover style="inset: 400px auto auto 0"><button>Remove</button></div></div>`,
    scenarios: {
      'format characters, transparent text, editor content and the top layer': [
        'expectText: "Hello, Mira!"',
        'expectField: Amount, value: 5 €',
        'expectNoText: Skeleton',
        'expectNoText: Unfilled',
        'expectText: Gradient',
        'expectField: Comment, value: Draft',
        'executeAction: More',
        'executeAction: Remove',
        'expectText: Draft # expectation-failed',
      ],
    },
  },
  'read-only values': {
    page: `<div><div><label>Total:</label></div> <div>15.00 <button>Copy</button></div></div>
      <dl><dt>Account</dt> <dd>40017</dd> <dt>Notes</dt> <dd></dd> <dt>Owner</dt> <dd>Kim</dd></dl>
      <p><b>Due:</b> 3 <i>May</i><br><b>Terms:</b> 30 days</p><div><span>Revenue</span><span>$5</span></div>
      <table><tr><th>Product<th><button>Price</button><tr><td>Lamp<td>20<tr><td>Desk<td>90</table>
      <table><tr><th>Tax<td>7%</table><table><tr><th>Refund<th>Date</table>`,
    scenarios: {
      'a label, a term or a header names its value': [
        'expectField: Price, nth: 1, value: 20',
        'expectField: Price, in: { text: Desk }, value: 90',
        'expectField: Total, value: "15.00"',
        'expectField: Notes, value: ""',
        'expectField: Due, value: 3 May',
        'expectField: Revenue, value: $5',
        'expectField: Tax, value: 7%',
        'expectField: Account, value: 40017',
        'expectField: Owner, value: 40017 # expectation-failed: has the value "Kim", not "40017"',
      ],
      'a column with several rows is ambiguous': ['read: Price # ambiguous-target'],
      'a header without a value is not read as its own text': ['read: Refund # locate-failed: has no value'],
    },
  },
  'smaller rules': {
    page: `<label>Email <input type="email" onblur="this.value = this.value.replace('+', '')"></label>
      <button data-ai-confirm="false">Delete</button>`,
    scenarios: {
      'every character of an email address counts': [
        'fillForm: { Email: kim@bücher.example }',
        'fillForm: { Email: kim+a@example.com } # invalid-value',
      ],
      'data-ai-confirm applies whatever its value': ['executeAction: Delete # confirmation-required'],
    },
  },
});
