import { definePageTests } from '../../support/page-tests.ts';

const createBox = (name: string): string =>
  `<div class="p-4 border"><b>${name}</b><div>Open</div><button onclick="this.parentNode.remove()">Delete</button></div>`;
const LAYOUT = `<h1>Tasks</h1>
  <div style="display: flex"><div class="col"><h2>Billing</h2><p>Monthly</p></div><div class="col"><h2>Shipping</h2><p>Air</p></div></div>
  <div>${['Name', 'City', 'Zip'].map((name) => `<div class="row"><label>${name} <input></label><small>Required</small></div>`).join('')}</div>
  <div class="tabs">${['All', 'Mine', 'Closed'].map((name) => `<div class="item"><a href="#">${name}</a> <i>3</i></div>`).join('')}</div>`;
const createSection = (rows: string[][]): string =>
  `<table style="border-spacing: 0">${rows.map((cells) => `<tr style="height: 40px"><td>${cells.join('<td>')}`).join('')}</table>`;
const createSplitTable = (gapPx: number): string => `<div style="display: flex; gap: ${gapPx}px">
  ${createSection([['INV-1'], ['INV-2']])}
  ${createSection(['Paid', 'Overdue'].map((state) => [state, `<button onclick="$('p').append('Sent ${state}')">Send</button>`]))}</div><p></p>`;
const createTablePair = (leftHtml: string, rightHtml: string, rightStyle = ''): string =>
  `<div style="display: flex"><div>${leftHtml}</div><div style="${rightStyle}">${rightHtml}</div></div><br>`;
const createHeaderTable = (headers: string[], cells: string[]): string =>
  `<table><tr><th>${headers.join('<th>')}<tr style="height: 40px"><td>${cells.join('<td>')}</table>`;
const createTeam = (name: string): string => `<div class="team"><h2>Team ${name}</h2><div>
  <div class="member"><span>Alice ${name}</span></div><div class="member"><span>Bob ${name}</span><button>Remove</button></div></div></div>`;
const createColumn = (name: string): string =>
  `<div class="column"><h2>${name}</h2><ul><li>${name} one<li>${name} two <button>Remove</button></ul></div>`;
const createCellRow = (name: string, className = ''): string =>
  `<div class="row ${className}" style="display: flex"><div class="cell">${name}</div><div class="cell">Open <button>Edit</button></div></div>`;
const TOTALS_TABLE = '<table><tr><td>Total<td>3<tr class="empty-stock"><td>Lamp<td>0</table>';

definePageTests({
  'records that are nested in repeated boxes': {
    page: `<div style="display: flex; gap: 20px">${['Todo', 'Doing', 'Done'].map(createColumn).join('')}</div>`,
    pages: { teams: `<div>${['A', 'B', 'C'].map(createTeam).join('')}</div>` },
    scenarios: {
      'remain items, and exclude the actions of their siblings': [
        'expectEntity: item, count: 6',
        'expectAction: Remove, in: { entity: item, text: Todo one }, state: absent',
        'expectAction: Remove, in: { entity: row, text: Todo one }, state: absent',
        'open: ~/teams',
        'expectAction: Remove, in: { text: Bob A }',
        'expectAction: Remove, in: { text: Team A }',
        'executeAction: Remove, in: { text: Alice A } # locate-failed',
      ],
    },
  },
  'the absence of a row with a text': {
    page: `<div>${createCellRow('Alder')}${createCellRow('Birch', 'empty-stock')}${createCellRow('Cedar', 'is-empty')}</div>`,
    pages: {
      totals: `<div>${createCellRow('Alder')}${createCellRow('Birch')}</div>${TOTALS_TABLE}
        <section><div class="flash">Deleted <b>Elm</b> <button>Close</button></div></section>`,
      last: `<div><div class="task"><span>Birch</span> <span>No due date</span><button>Edit</button></div></div>${TOTALS_TABLE}`,
      empty: '<div><div><h2>Search for Birch</h2><p>No results</p></div></div>',
    },
    scenarios: {
      'does not follow from a state class or an unrelated table': [
        'expectEntity: row, count: 3',
        'expectAction: Edit, in: { text: Birch }',
        'open: ~/totals',
        'expectEntity: row, text: Lamp',
        'expectEntity: row, text: Elm, count: 0',
        'expectEntity: row, text: Birch, count: 0, in: table',
        'expectEntity: row, text: Birch, count: 0 # expectation-failed',
      ],
      'follows from an empty state, but not from an empty cell': [
        'open: ~/empty',
        'expectEntity: row, text: Birch, count: 0',
        'open: ~/last',
        'expectEntity: row, text: Birch, count: 0 # expectation-failed',
      ],
    },
  },
  'a row that the press changes in place': {
    page: `<ul>${['A', 'B', 'C']
      .map(
        (
          name,
        ) => `<li onmousedown="this.firstChild.textContent = 'Seen'; this.style.color = 'gray'"><span>Unread</span> ${name}
          <button onclick="$('p').append('Opened ${name}')">Open</button>`,
      )
      .join('')}</ul><p></p>`,
    scenarios: {
      'receives the click': ['executeAction: Open, in: { text: Unread }, nth: 1', 'expectText: Opened A'],
    },
  },
  'rows without list markup': {
    page: `${LAYOUT}<div>${['Alder', 'Birch', 'Cedar'].map(createBox).join('')}</div>`,
    pages: {
      single: `<h1>Tasks</h1><div>${createBox('Alder')}</div>`,
      table: `<div>${['Alder', 'Birch'].map(createBox).join('')}</div>
        <ul><li>Globex</ul><table><tr><td>Acme<td><img alt="False" width="9" height="9" src="data:,"></table>`,
      shadow: `<h1>Tasks</h1><task-list></task-list><script>
        const shadowRoot = $('task-list').attachShadow({ mode: 'open' });
        for (const name of ['Alder', 'Birch', 'Cedar']) {
          const card = shadowRoot.appendChild(document.createElement('task-card'));
          card.attachShadow({ mode: 'open' }).innerHTML =
            '<style>:host { display: block }</style><b>' + name + '</b><div>Open</div><button>Delete</button>';
          card.onclick = () => card.remove();
        }</script>`,
      board: `<div style="display: flex">${[['Alder', 'Birch'], ['Cedar', 'Elm'], ['Fir']]
        .map(
          (names, index) => `<div class="lane"><h2>Lane ${index}</h2><div>${names.map(createBox).join('')}</div></div>`,
        )
        .join('')}</div>`,
    },
    scenarios: {
      'are counted and signalled, down to the last one': [
        'expectEntity: row, count: 3',
        'expectEntity: item, nth: -1, text: Cedar',
        'executeAction: Delete, in: { text: Birch }',
        'assertSuccess: [{ kind: entity.removed, entity: row, text: Birch }]',
        'executeAction: Delete, in: { entity: row, text: Cedar }',
        'expectEntity: row, count: 1',
        'expectEntity: row, count: 0 # expectation-failed',
      ],
      'a single box is not absent': ['open: ~/single', 'expectEntity: row, text: Alder, count: 0 # expectation-failed'],
      'in shadow roots': [
        'open: ~/shadow',
        'expectEntity: row, count: 3',
        'executeAction: Delete, in: { text: Birch }',
        'assertSuccess: [{ kind: entity.removed, entity: row, text: Birch }]',
        'executeAction: Delete, in: { entity: row, text: Cedar }',
        'expectEntity: row, text: Alder, count: 0 # expectation-failed',
      ],
      'the columns of a board are not rows': ['open: ~/board', 'expectEntity: row, count: 5'],
      'a table excludes boxes and lists': [
        'open: ~/table',
        'expectEntity: row, count: 1',
        'expectText: "False", in: { text: Acme }',
        'expectText: Globex, in: table # expectation-failed',
      ],
    },
  },
  'rows that are split by position': {
    page: createSplitTable(0),
    pages: {
      separate: createSplitTable(24),
      independent: [
        createTablePair(createSection([['Alice', 'Owner']]), createSection([['Bob', '<button>Remove</button>']])),
        createTablePair(
          `<h2>Hosts</h2>${createSection([['Carol']])}`,
          `<h2>Guests</h2>${createSection([['Dan', 'Late']])}`,
        ),
        createTablePair(createHeaderTable(['Name'], ['Eve']), createHeaderTable(['Name', 'Role'], ['Fay', 'Admin'])),
      ].join(''),
      unrelated: createTablePair(
        createHeaderTable(['Name', 'Role'], ['Alice', 'Owner']),
        createHeaderTable(['Invoice', 'Action'], ['INV-1', '<button>Void</button>']),
      ),
      pinned: [
        createTablePair(createSection([['1', 'Alice']]), createSection([['Owner', 'Paid']]), 'overflow-x: auto'),
        createTablePair(
          createHeaderTable(['Id', 'Name'], ['2', 'Eve']),
          createHeaderTable(['Role', 'State'], ['Admin', 'Due']),
          'overflow-x: auto',
        ),
      ].join(''),
    },
    scenarios: {
      'are separate if the tables have their own headings or the same columns': [
        'open: ~/pinned',
        'expectEntity: row, count: 2',
        'expectTable: table, nth: 2, rows: [{ Name: Eve, State: Due }]',
        'open: ~/independent',
        'expectEntity: row, count: 6',
        'executeAction: Remove, in: { text: Alice } # locate-failed',
      ],
      'are separate if the tables have different columns and neither is pinned': [
        'open: ~/unrelated',
        'expectTable: table, nth: 1, columns: [Name, Role]',
        'executeAction: Void, in: { text: Alice } # locate-failed',
      ],
      'are one row, unless the tables are apart': [
        'expectEntity: row, count: 2',
        'executeAction: Send, in: { text: INV-2 }',
        'expectText: Sent Overdue',
        'open: ~/separate',
        'expectEntity: row, count: 4',
        'open: ~/',
        'expectNoText: Overdue, in: { text: INV-2 } # expectation-failed',
      ],
    },
  },
});
