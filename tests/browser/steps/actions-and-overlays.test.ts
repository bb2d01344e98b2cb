import { definePageTests } from '../../support/page-tests.ts';

definePageTests({
  'A focusable element that expands': {
    page: `<div role="menu" tabindex="0" aria-expanded="false" onclick="this.ariaExpanded = this.lastChild.hidden; this.lastChild.hidden ^= true">Sort<div role="group" hidden><a role="menuitem">Oldest</a></div></div>
      <span tabindex="0" aria-haspopup="true" aria-label="Profile">🙂</span>`,
    scenarios: {
      'is an action with the same name when open': [
        'executeAction: Sort',
        'expectAction: Sort, state: expanded',
        'expectAction: Oldest',
        'expectAction: Profile, state: absent  # expectation-failed',
      ],
    },
  },
  'An expanded tree item with a slotted caption': {
    page: `<div role="tree" onclick="appendText('Selected ' + event.target.firstChild.data)"><tree-node>Reports${'<tree-node slot="children">Month</tree-node>'.repeat(12)}</tree-node></div>
      <script>customElements.define('tree-node', class extends HTMLElement { connectedCallback() { this.role = 'treeitem';
        this.attachShadow({ mode: 'open' }).innerHTML = '<style>:host, slot { display: block }</style><slot></slot><div role="group"><slot name="children"></slot></div>' } })</script>`,
    scenarios: { 'is clicked on its caption': ['executeAction: Reports', 'expectText: Selected Reports'] },
  },
  'An overlay without dialog markup': {
    page: `<div style="position: fixed; inset: 0; background: white"><label>Name <input value="shop"></label>
        <button onclick="$('#shade').hidden = $('#panel').hidden = false">Rename</button><button onclick="$('#shade').hidden = false">Load</button></div>
      <div id="shade" hidden style="position: fixed; inset: 0; background: #0008"><p style="margin: 100px"><button>Cancel</button></div>
      <div id="panel" hidden style="position: fixed; top: 200px; background: white"><label>Name <input id="copy"></label></div>`,
    scenarios: {
      'hides the controls behind it': [
        'executeAction: Rename',
        'fillForm: { Name: store }',
        'expectField: copy, in: dialog, value: store',
        'executeAction: Load  # not-actionable: is behind the overlay div#panel',
      ],
      'hides nothing if it only offers to cancel': [
        'executeAction: Load',
        'expectAction: Rename, state: absent  # expectation-failed',
      ],
    },
  },
  'A name that several controls have': {
    page: `<nav><a href="help">Help</a> <a href="item/1" data-method="delete">Item</a> <a href="#">More</a></nav>
      <button aria-label="Delete" onclick="appendText('Icon')">🗑</button> <button onclick="appendText('Caption')">Delete</button>
      <label><a href="search">Search</a> <input onkeydown="appendText('Key')"></label>
      <ul class="context-menu" style="position: absolute; right: 0"><li><a href="#" onclick="appendText('Menu')">More</a></ul>
      <div style="position: relative"><button>Publish</button><div style="position: absolute; inset: 0; padding-left: 200px; background: white"><button onclick="appendText('Panel')">Publish</button></div></div>
      <footer><a class="small" href="help">Help</a> <a href="item/1">Item</a></footer>`,
    pages: { help: '<h1>Manual</h1>' },
    scenarios: {
      'means the one that displays it, a field for a key, or equivalent links': [
        'executeAction: Delete',
        'press: Escape, on: Search',
        'executeAction: More, in: menu',
        'executeAction: Publish',
        'expectText: Caption Key Menu Panel',
        'executeAction: Help',
        'expectScreen: Manual',
      ],
      'is ambiguous for links with different methods': ['executeAction: Item  # ambiguous-target'],
      'is ambiguous for scripted links': ['executeAction: More  # ambiguous-target'],
    },
  },
  'A control as the screen shows it': {
    page: `<main onclick="appendText(event.target.closest('[id]').id)">
      <button id="Bars" aria-label="Navigation"><i class="fa fa-bars"></i></button> <button id="Gear" aria-label="Open settings">⚙</button>
      <a id="Badge" href="#">Issues <span class="count">25</span></a> <a href="#">Order <b>12</b></a> <button>Add Meta-description</button> <button aria-label="Delete user">🗑</button> <button id="Shortcut" title="Bold (Ctrl+B)">𝐁</button>
      <div><div class="pane"><div>Explorer</div><p style="height: 50px"><a id="Pane" href="#">Legacy</a></div>
        <div class="pane"><div>Palette</div><p style="height: 50px"><a href="#">Legacy</a></div></div>
      <ul style="border: 1px solid"><li>Orders<li>Sensors<li>Alerts<li>Reports</ul></main>`,
    scenarios: {
      'is found by its glyph, without its suffix, or by the title of its panel': [
        'executeAction: menu icon',
        'executeAction: gear icon',
        'executeAction: Issues',
        'executeAction: Bold',
        'executeAction: Legacy, in: Explorer',
        'expectText: Bars Gear Badge Shortcut Pane',
        ...['Order', 'Add', 'user icon'].map((name) => `expectAction: ${name}, state: absent`),
        'expectText: Sensors, in: Orders  # locate-failed',
      ],
    },
  },
  'Rows that a script positions': {
    page: `<div role="grid" style="position: relative; height: 60px">${['Second', 'First'].map((name, index) => `<div role="row" style="position: absolute; width: 200px; transform: translateY(${30 - index * 30}px)"><span role="gridcell">${name}</span> <button onclick="appendText('Opened ${name}')">Open</button></div>`).join('')}</div>`,
    scenarios: {
      'are numbered from the top': [
        'expectEntity: row, nth: 1, text: First',
        'executeAction: Open, nth: 2',
        'expectText: Opened Second',
      ],
    },
  },
  'A form that the server rejects': {
    page: '<form method="post" action="rejected"><button>Create</button><button formaction="refused">Add</button></form>',
    pages: {
      refused: '<div class="error"><p>This username is already registered.</p></div>',
      rejected: `<div id="error_explanation"><ul><li>Slug has already been taken</ul></div>
        <form><label class="error" for="slug">Slug</label><input id="slug"><input></form>`,
    },
    scenarios: {
      'is recognized by a plain banner': ['executeAction: Add  # action-failed: already registered'],
      'is recognized by its error summary and label': [
        'executeAction: Create, outcome: error',
        'assertSuccess: [toast.contains: already been taken]',
        'expectField: Slug, error: true',
      ],
    },
  },
  'The failure for an unknown name': {
    page: `<section><h2>Account</h2><button>Delete account</button><button>Export</button><button>Export log</button></section>
      <div><section><h2>Billing</h2><button>Add card</button><button>Delete card</button></section>
        <section><h2>Invoices</h2><button>Delete draft</button><button>Export</button></section></div>`,
    scenarios: {
      'lists the scope by similarity, then similar names by proximity': [
        'executeAction: Delete, in: Billing  # locate-failed: Delete card,Add card,Delete draft  # without `in`,Delete account',
      ],
      'gives the scope of a repeated name': [
        'executeAction: Export, in: Billing  # locate-failed: Export, in: "Invoices"',
      ],
      'tells an action from a field': ['fillForm: { Add card: x }  # locate-failed: is an action'],
    },
  },
});
