import { definePageTests } from '../../support/page-tests.ts';

definePageTests({
  'A row scope': {
    page: `<ul onclick="event.target.matches('button') && appendText(event.target.textContent + ' ' + event.target.closest('li').firstChild.data.trim() + '.')">
        <li>Fruit <ul><li>Apple <button>Drop</button></li><li>Apple pie <button>Drop</button></li><li>Pear</li></ul></li>
        <li>Tools <button>Drop</button> <ul><li>Saw</li></ul></li></ul>
      <article><h2>Order 7</h2><ul><li>urgent</li></ul><button onclick="appendText('Shipped 7')">Ship</button></article>
      <article><h2>Order 8</h2><button>Ship</button></article>
      <table data-ai-entity="user"><tr data-ai-entity="user" data-ai-entity-id="u1"><td data-ai-entity="user" data-ai-entity-id="u1">Ada<td data-ai-entity="user" data-ai-entity-id="u1"><button>Ban</button></table>`,
    scenarios: {
      'selects the innermost row': [
        'executeAction: Drop, in: { text: { exact: Apple } }',
        'executeAction: Drop, in: { text: Tools }',
        'expectText: Drop Apple. Drop Tools.',
        'executeAction: Ship, in: { text: urgent }',
        'expectText: Shipped 7',
        'expectAction: Ship, in: Order 8',
        'expectEntity: user, count: 1',
        'expectAction: Ban, in: { entity: user, id: u1 }',
      ],
      'does not match a target in a sibling row': ['executeAction: Drop, in: { text: Pear }  # locate-failed'],
      'does not match a target in a child row': ['executeAction: Drop, in: { text: Fruit }  # locate-failed'],
      'does not match a target in a parent row': ['executeAction: Drop, in: { text: Saw }  # locate-failed'],
      'is suggested for an ambiguous target': ['executeAction: Ship  # ambiguous-target: in: { text: "Order 8" }'],
    },
  },
  'A page of generic containers': {
    page: `<div class="panel"><div><h2>Team</h2></div><div class="grid" onclick="appendText(event.target.textContent + ' ' + event.target.closest('.tile').firstChild.textContent + '.')">
        <div class="tile"><b>Ann</b><p>Lead</p><button>Mail</button></div><div class="tile"><b>Bo</b><p>Lead writer</p><button>Mail</button><button>Fire</button></div></div></div>
      <div class="panel"><h2>Guests</h2><button>Mail</button></div>
      <table><tr><td>Acme<td><button onclick="appendText('Edit Acme.')">Edit</button><tr><td>Acme Labs<td><button>Edit</button></table>
      <form><label>Town <input></label><label>Zip <input></label><button type="button">Cancel</button><button type="button" onclick="appendText('Saved.')">Save town</button></form>`,
    scenarios: {
      'has inferred sections, rows and forms': [
        'executeAction: Mail, in: [Team, { text: Lead }]',
        'executeAction: Edit, in: { text: Acme }',
        'fillForm: { Town: Oslo }, submit: true',
        'expectText: Mail Ann. Edit Acme. Saved.',
        'expectAction: Fire, in: Guests, state: absent',
      ],
      'does not match a target in another card': ['executeAction: Fire, in: { text: Ann }  # locate-failed'],
    },
  },
  'A target name': {
    page: `<h2>Continue</h2><a href="#go"><button onclick="appendText('Went')">Go</button></a>
      <button onclick="appendText('Closed')">×</button> <button onclick="appendText('Plus')">+</button>
      <button onclick="appendText('Resumed')">Résumé</button> <button onclick="appendText('Page 15')">15</button>
      <div data-testid="mail"><input></div> <secret-box></secret-box>
      <script>
        customElements.define('secret-box', class extends HTMLElement { connectedCallback() { this.attachShadow({ mode: 'closed' }).innerHTML = '<button>Inner</button>' } });
        callApi('GET', 'delay=300').then(() => document.body.insertAdjacentHTML('beforeend', '<button onclick="appendText(\\'Continued\\')">Continue</button>'));
      </script>`,
    scenarios: {
      'matches the interactive element by visible text or test id': [
        'executeAction: Continue',
        'executeAction: Go',
        'executeAction: ×',
        'executeAction: RÉSUMÉ',
        'expectText: Continued Went Closed Resumed',
        'fillForm: { mail: kim }',
        'expectField: mail, value: kim',
      ],
      'is accent-sensitive': ['executeAction: Resume  # locate-failed: Did you mean "Résumé"'],
      'preserves its decimal point': ['executeAction: "1.5"  # locate-failed'],
      'is not found in a closed shadow root': ['executeAction: Inner  # locate-failed: closed shadow root'],
    },
  },
  'A dialog with no role': {
    page: `<div id="app"><button onclick="$('.modal').hidden = false">Edit</button> <button onclick="appendText('Page')">Save</button></div>
      <div class="modal" hidden style="position: fixed; inset: 0; background: #0008"><div style="background: white; margin: 80px">
        <h3>Edit user</h3><button onclick="appendText('Dialog'); $('.modal').hidden = true">Save</button></div></div>`,
    scenarios: {
      'excludes the targets behind it': [
        'executeAction: Edit',
        'assertSuccess: [dialog.opened: Edit user]',
        'executeAction: Save',
        'assertSuccess: [dialog.closed]',
        'expectText: Dialog',
      ],
    },
  },
  'A web component': {
    page: `<x-card label="Billing"><button onclick="appendText('Paid')">Pay</button></x-card><x-button onclick="appendText('Pressed')">Press me</x-button>
      <div><template shadowrootmode="open"><label>Zip <input></label></template></div>
      <script>
        const defineElement = (name, html) => customElements.define(name, class extends HTMLElement { constructor() { super(); this.attachShadow({ mode: 'open' }).innerHTML = html } });
        defineElement('x-card', '<section aria-label="Billing"><slot></slot></section>');
        defineElement('x-button', '<button><slot></slot></button>');
      </script>`,
    scenarios: {
      'exposes its slotted content': [
        'executeAction: Pay, in: Billing',
        'executeAction: Press me',
        'fillForm: { Zip: 1234 }',
        'expectText: Paid Pressed',
      ],
    },
  },
  'A frame': {
    page: `<button>Twin</button><div style="height: 1500px"></div><iframe title="Outer" width="500" height="300"></iframe>
      <div style="position: relative"><iframe title="Veiled" srcdoc="<button>Under</button>"></iframe><div id="veil" style="position: absolute; inset: 0"></div></div>
      <iframe hidden srcdoc="<p>Unseen</p>"></iframe>
      <script>$('iframe').src = otherOrigin + location.pathname + 'outer'</script>`,
    pages: {
      outer: '<button>Twin</button><iframe title="Inner" src="inner"></iframe>',
      inner: `<form onsubmit="showToast('Paid ' + $('input').value); return false"><label>Card <input></label><button>Pay</button></form>
        <button onclick="callApi('POST', 'status=500')">Break</button>`,
    },
    scenarios: {
      'is searched at any nesting depth, including outside the viewport': [
        'fillForm: { Card: 4242 }, submit: true',
        'assertSuccess: [toast.contains: Paid 4242]',
        'fillForm: { Card: 7 }, in: [Outer, Inner]',
        'press: Enter',
        'expectText: Paid 7, in: Outer',
        'expectNoText: Unseen',
        'executeAction: Twin, nth: 2',
      ],
      'is included in ambiguity detection': ['expectAction: Pay', 'executeAction: Twin  # ambiguous-target'],
      'is not actionable when obscured': ['executeAction: Under  # not-actionable: div#veil'],
      'reports a failed mutating request': ['executeAction: Break  # action-failed'],
    },
  },
  'A large page': {
    // Each of these DOM members takes linear time, so a call for every row would make a step quadratic.
    page: `<table><tbody></tbody></table>
      <button onclick="$('div').innerHTML = '<i></i>'.repeat(100000)">Grow</button><div hidden></div>
      <script>
        $('tbody').innerHTML = Array.from({ length: 300 }, (_, index) => '<tr><td>Customer ' + index + 'x<td>' +
          '<label for="pick' + index + '">Pick ' + index + '</label><input type="checkbox" id="pick' + index + '">' +
          '<td><button onclick="appendText(\\'Edited ' + index + '.\\')">Edit</button>').join('');
        const rejectCall = () => { throw new Error('A linear-time DOM member was used'); };
        for (const { prototype } of [HTMLButtonElement, HTMLInputElement]) Object.defineProperty(prototype, 'labels', { get: rejectCall });
        Node.prototype.compareDocumentPosition = rejectCall;
      </script>`,
    pages: {
      shadow: `<button>Save</button><div hidden></div>
        <script>$('div').attachShadow({ mode: 'open' }).innerHTML = '<i></i>'.repeat(100000)</script>`,
    },
    scenarios: {
      'is searched without a document traversal for each row': [
        'executeAction: Edit, nth: 78',
        'expectText: Edited 77.',
        'fillForm: { Pick 77: true }',
        'expectField: Pick 77, value: true',
      ],
      'fails with the element count past the size limit': [
        'executeAction: Grow  # page-error: elements, which exceeds the limit of 100000',
      ],
      'counts the elements of shadow roots toward the size limit': [
        'open: ~/shadow  # page-error: exceeds the limit of 100000',
      ],
    },
  },
  'A popup': {
    page: `<title>Home</title><button onclick="window.open('login')">Sign in</button>`,
    pages: {
      login: `<title>Login</title><button onclick="opener.document.body.append('Welcome'); window.close()">Allow</button>`,
    },
    scenarios: {
      'returns control to the opener when it closes': [
        'executeAction: Sign in',
        'switchTab: Login',
        'executeAction: Allow',
        'expectText: Welcome',
      ],
    },
  },
});
