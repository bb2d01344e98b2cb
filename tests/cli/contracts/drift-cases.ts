// Pages before and after a change, with the expected findings in the format "severity rule target [lines]". Line 3 of
// each scenario opens the page, so `steps` starts at line 4.
export interface DriftCase {
  before: string;
  /** The changed HTML, or a [pattern, replacement] pair to apply to `before`. */
  after: string | [string | RegExp, string];
  steps?: string[];
  expectedFindings: string[];
}

const renderTable = (names: string[], renderRow: (name: string, index: number) => string) =>
  `<table><thead><tr><th>Name<th>Tools<tbody>${names.map((name, index) => `<tr>${renderRow(name, index)}`).join('')}</table>`;
const renderLinkCells = (name: string, index: number) =>
  `<td><a href="/r/${index}">${name}</a><td>Open since 202${index}<td><a href="/r/${index}/edit">Edit</a> <button aria-label="Flag ${name}">!</button>`;
const renderTestIdCells = (name: string, index: number) =>
  `<td>${name}<td><button data-testid="drop-${name.length}${index}">Drop</button>`;
const createRowRenderer = (buttonsHtml: string) => (name: string) => `<td>${name}<td>${buttonsHtml}`;
const renderRecordControls = (name: string) =>
  `<button>Delete ${name}</button><form aria-label="Order ${name}"><button data-testid="add-${name}">Add</button></form>`;
const renderModal = (title: string, body: string) =>
  `<button onclick="d.showModal()">Start</button><dialog id="d"><h2>${title}</h2>${body}</dialog>`;
const createNavigationScript = (path: string, html: string) =>
  `history.pushState(null, '', location.pathname + '${path}'); document.body.innerHTML = '${html}'`;
const renderSignUpForm = (extraFieldsHtml: string) =>
  `<form aria-label="Join" onsubmit="event.preventDefault(); ${createNavigationScript('/done', '<button>Leave</button> Joined')}">
   <label>Nick <input></label>${extraFieldsHtml}<button>Join now</button></form>`;
const renderRemovableRows = (names: string[]) =>
  `${renderTable(names, (name) => `<td>${name}<td><button onclick="d.firstChild.textContent = 'Remove ${name}?'; d.showModal()">Remove</button>`)}
   <dialog id="d"><h2></h2><button>Yes</button></dialog>`;

export const DRIFT_CASES: Record<string, DriftCase> = {
  'rows-titled-by-links': {
    before: renderTable(['Acme', 'Globex', 'Initech'], renderLinkCells),
    after: renderTable(['Hooli'], renderLinkCells),
    expectedFindings: [],
  },
  'controls-recorded-outside-rows': {
    before: `${['Alder', 'Birch'].map(renderRecordControls).join('')}<button>Prune</button>`,
    after: `<div>${['Alder', 'Birch'].map((name) => `<div class="card"><b>${name}</b>${renderRecordControls(name)}</div>`).join('')}</div>`,
    expectedFindings: ['breaking action-removed prune []'],
  },
  'button-removed-from-repeated-panel': {
    before: `<div>${['Purge', 'Archive', 'Transfer'].map((name) => `<div class="panel"><b>Data</b><p>Help</p><button>${name}</button></div>`).join('')}</div>`,
    after: [/<div class="panel"><b>Data<.b><p>Help<.p><button>Purge.*?<.div>/, ''],
    expectedFindings: ['breaking action-removed purge []'],
  },
  'item-removed-from-menu-without-role': {
    before: '<ul class="app-menu"><li><a href="#">Import</a><li><a href="#">Export</a></ul>',
    after: ['<li><a href="#">Export</a>', ''],
    expectedFindings: ['breaking action-removed export []'],
  },
  'suggestions-with-no-role': {
    before:
      '<input aria-label="Town"><ul class="typeahead dropdown-menu" style="position: absolute"><li><a href="#">Oslo</a></ul>',
    after: ['Oslo', 'Bergen'],
    expectedFindings: [],
  },
  'row-count-increases': {
    before: renderTable(['Acme'], renderLinkCells),
    after: renderTable(['Hooli', 'Vandelay'], renderLinkCells),
    expectedFindings: [],
  },
  'test-ids-with-record-ids': {
    before: renderTable(['Acme', 'Globex'], renderTestIdCells),
    after: renderTable(['Vandelay'], renderTestIdCells),
    expectedFindings: [],
  },
  'list-becomes-empty': {
    before: '<ul><li>Milk <button>Done</button><li>Tea <button>Done</button></ul>',
    after: '<p>Nothing to do</p>',
    expectedFindings: [],
  },
  'list-of-titles': {
    before: '<ul><li><a href="/a">First post</a><li><a href="/b">Second post</a></ul>',
    after: '<ul><li><a href="/c">Other news</a></ul>',
    expectedFindings: [],
  },
  'counts-dates-and-pages': {
    before:
      '<button>Export 1 row</button><button>Report of 3 May 2031</button><button>1</button><button>2</button><button>3</button>',
    after: '<button>Export 24 rows</button><button>Report of 17 June 2032</button><button>1</button>',
    expectedFindings: [],
  },
  'dialog-named-after-a-row': {
    before: renderRemovableRows(['Ada Byron', 'Alan Turing']),
    after: renderRemovableRows(['Grace Hopper']),
    steps: ['{ executeAction: Remove, nth: 1 }'],
    expectedFindings: [],
  },
  'typed-value-in-a-name': {
    before: `<label>Team <input oninput="b.textContent = 'Found ' + this.value"></label><button id="b">Found</button>`,
    after: ['', ''],
    steps: ['fillForm: { Team: "crew ${unique}" }'],
    expectedFindings: [],
  },
  'header-added-around-heading': {
    before: '<h1>Hello Ada Byron</h1><button>Sync</button>',
    after: '<header><h1>Hello Grace</h1><button>Sync</button></header>',
    expectedFindings: [],
  },
  'record-named-in-its-heading': {
    before: `<script>history.replaceState(0, '', location.pathname + '/17')</script>
      <h1>Customer Alan Turing</h1><button>Write to Alan Turing</button><button>Bill for January</button>`,
    after: `<script>history.replaceState(0, '', location.pathname + '/5b1f0c1e-7a52-4c1d-9e0a-3f2b8c6d4e10')</script>
      <h1>Customer Grace Hopper</h1><button>Write to Grace Hopper</button><button>Bill for March</button>`,
    expectedFindings: [],
  },
  'test-id-added': {
    before: '<button>Pay</button>',
    after: ['<button', '<button data-testid="pay-button"'],
    expectedFindings: [],
  },
  'rendered-after-timer': {
    before: '<button>Tour</button>',
    after: `<script>setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<button>Tour</button>'), 400)</script><p>Hi</p>`,
    expectedFindings: [],
  },
  'rendered-after-page-is-idle': {
    before: '<button onclick="this.remove()">Claim</button>',
    after: `<p>Hi</p><script>setTimeout(() => document.body.innerHTML = '<button onclick="this.remove()">Claim</button>', 1200)</script>`,
    steps: ['{ executeAction: Claim, timeout: 20s }'],
    expectedFindings: [],
  },
  'obscured-by-new-dialog': {
    before: '<button>Browse</button>',
    after:
      '<button>Browse</button><dialog id="d" aria-label="Cookies"><button>Agree</button></dialog><script>d.showModal()</script>',
    expectedFindings: ['info dialog-added cookies []'],
  },
  'row-action-removed': {
    before: `<div aria-live="polite">${renderTable(['Acme', 'Globex'], createRowRenderer('<button>Ship</button><button>Refund</button>'))}</div>`,
    after: renderTable(['Hooli'], createRowRenderer('<button>Ship</button>')),
    steps: ['{ executeAction: Refund, nth: 1 }'],
    expectedFindings: ['breaking action-removed refund [4]'],
  },
  'numbered-field-removed': {
    before: '<label>Address 1 <input></label><label>Address 2 <input></label>',
    after: '<label>Address 1 <input></label>',
    expectedFindings: ['breaking field-removed address-2 []'],
  },
  'numbered-field-added': {
    before: '<label>Phone 1 <input></label>',
    after: '<label>Phone 1 <input></label><label>Phone 2 <input></label>',
    expectedFindings: ['info field-added phone-2 []'],
  },
  'renamed-at-same-index': {
    before: '<button>Back</button><button>Send</button><button>Help</button>',
    after: ['Send', 'Submit'],
    steps: ['executeAction: Back', 'executeAction: Send', 'expectAction: Send'],
    expectedFindings: ['breaking action-renamed send [5,6]'],
  },
  'replaced-at-other-index': {
    before: '<button>Fax</button><button>Mail</button><button>Call</button>',
    after: '<button>Mail</button><button>Call</button><button>Chat</button>',
    expectedFindings: ['breaking action-removed fax []', 'info action-added chat []'],
  },
  'section-with-an-action': {
    before: '<button>Stay</button><section aria-label="Danger zone"><button>Wipe</button></section>',
    after: '<button>Stay</button>',
    steps: ['executeAction: Wipe'],
    expectedFindings: ['breaking section-removed danger-zone [4]'],
  },
  'dialog-no-longer-opens': {
    before: renderModal('Wizard', '<label>Goal <input></label><button>Finish</button>'),
    after: '<button>Start</button>',
    steps: ['executeAction: Start', 'fillForm: { Goal: x }', 'executeAction: Finish'],
    expectedFindings: ['breaking dialog-removed wizard [5,6]'],
  },
  'validation-blocks-navigation': {
    before: renderSignUpForm(''),
    after: renderSignUpForm('<label>Age <input required></label>'),
    steps: ['fillForm: { Nick: zed }', 'executeAction: Join now', 'expectText: Joined'],
    expectedFindings: ['breaking required-field-added age [5]'],
  },
  'inferred-route-changes': {
    before: `<button onclick="${createNavigationScript('/prefs', '<button>Dim</button><button>Mute</button>')}">Tune</button>`,
    after: ['/prefs', '/options'],
    steps: ['executeAction: Tune', 'expectScreen: /inferred-route-changes/prefs'],
    expectedFindings: ['breaking route-changed /inferred-route-changes/prefs [5]'],
  },
  'enabled-only-once-filled': {
    before: '<label>Code <input oninput="b.disabled = false"></label><button id="b" disabled>Redeem</button>',
    after: ['b.disabled = false', ''],
    steps: ['fillForm: { Code: abc }', 'executeAction: Redeem'],
    expectedFindings: ['breaking action-disabled redeem [5]'],
  },
};
