import { definePageTests } from '../../support/page-tests.ts';

const PRODUCT_TABLE = `<table aria-label=Products><thead><tr><th>Name<th>Price</thead>
  <tr><td>Lamp<td>$21.50<tr><td>Desk<td>$1,250.00</table>`;

/** Rows have no index. Only the last one is out of order. */
const VIRTUAL_TABLE = `<div id=scroller style="height: 300px; overflow: auto"><table>
  <thead style="position: sticky; top: 0"><tr><th>Id<th>Status</thead><tbody></table></div>
  <script>
    const createSpacer = (rowCount) => '<tr style="height: ' + rowCount * 30 + 'px"></tr>';
    const createRow = (index) => '<tr style="height: 30px"><td>' + (index === 59 ? 0 : index + 1) + '<td>Paid';
    $('table').style.borderSpacing = 0;
    (scroller.onscroll = () => {
      const start = Math.min(Math.max(0, Math.floor(scroller.scrollTop / 30) - 2), 46);
      const rows = Array.from({ length: 14 }, (_, offset) => createRow(start + offset));
      $('tbody').innerHTML = createSpacer(start) + rows.join('') + createSpacer(46 - start);
    })();
  </script>`;

const createPositionedRow = (make: string, top: number) =>
  `<div role=row style="position: absolute; transform: translateY(${top}px)"><span role=gridcell>${make}</span></div>`;

definePageTests({
  'Names and visual order': {
    page: `<div><h3>Cars (2)</h3><fieldset><table><tr><td>Make<td><input></table></fieldset>
      <div role=grid><div role=row><span role=columnheader>Make</span></div><div style="position: relative; height: 60px">
        ${createPositionedRow('Fiat', 30)}${createPositionedRow('Volkswagen', 0)}</div></div></div>
      <div><h3>Trucks <a href=#>Details</a></h3><p>None</p></div>`,
    scenarios: {
      'a heading names its table without its count or links, and positioned rows count from the top': [
        'expectTable: Cars, rows: [{ Make: Volkswagen }, { Make: Fiat }]',
        'expectText: None, in: Trucks',
      ],
    },
  },
  'Rows and headers': {
    page: `<h2>Sales</h2><table style="text-transform: uppercase">
        <thead><tr><th rowspan=2><input type=checkbox aria-label="Select all"><th rowspan=2><a href=#>Region</a> ▲1
            <th colspan=2>Q1<th colspan=2>Q2<th rowspan=2 hidden>Cost<th rowspan=2>
          <tr><th>Units<th>Total<th>Units<th>Total
          <tr><td><td><select><option>All</select><td><input><td><td><td><td></thead>
        <tr><th colspan=7>Europe
        <tr><td><input type=checkbox checked><th rowspan=2>North<td>1<td>10<td>2<td>20<td hidden>5<td><button>Edit</button>
        <tr><td><input type=checkbox><td>3<td>30<td colspan=2>None<td hidden>6<td><button>Edit</button>
        <tr><td><td colspan=6><table id=details><tr><th>Part<tr><td>Bulb</table>
        <tr hidden><td><th>South<td>9<td>9<td>9<td>9<td>
        <tfoot><tr><td><th>Sum<td>4<td>40<td>2<td>20<td></table>
      <h2>Archive</h2><table><tr><th>Name<th>Price<tr><td colspan=2>No data</table>
      <h2>Facts</h2><table><tr><th>Owner<td>Kim<tr><th>Plan<td>Pro</table>
      <h2>Plans</h2><table><tr><td>Plan<td>Default
        <tr><td>Free<td><input type=radio name=plan><tr><td>Pro<td><input type=radio name=plan checked></table>
      <h2>Parts</h2><table><tr><th>Name<th>Stock<tr><td><input placeholder=Filter><td><tr><td>Bulb<td>2</table>`,
    scenarios: {
      'only data rows count, under qualified column names': [
        'expectTable: Sales, columns: [Region, Q1 / Units, Q1 / Total, Q2 Units, Q2 Total], rowCount: 2',
        'expectTable: Sales, rows: [{ Select all: true, Region: NORTH, Q2 Total: 20 }, { Region: North, Q1 Units: 3, Q2 Total: None }]',
        'expectTable: details, rows: [{ Part: Bulb }]',
        'expectTable: table, nth: 2, columns: [Name, Price], rows: []',
        'expectTable: Facts, rows: [{ 1: Owner, 2: Kim }, { 1: Plan, 2: Pro }]',
        'expectTable: Plans, rows: [{ Plan: Free, Default: false }, { Plan: Pro, Default: true }]',
        'expectTable: Parts, rows: [{ Name: Bulb }]',
        'expectTable: Sales, rows: [{ Units: 1 }], timeout: 1 # ambiguous-target: Write "Q1 / Units" or "Q2 / Units"',
      ],
      'an unnamed table must be the only one': [
        'expectTable: table, rowCount: 2, timeout: 1 # ambiguous-target: matches 5 elements',
      ],
    },
  },
  'A table that is named like its page': {
    page: `<main><h1>Products</h1>${PRODUCT_TABLE}<table><tr><th>Total<tr><td>2</table></main>`,
    scenarios: { 'its own name takes precedence': ['expectTable: Products, columns: [Name, Price]'] },
  },
  'Cell values': {
    page: `<div role=grid aria-label=Users>
        <div role=row><span role=columnheader>Name</span><span role=columnheader>Plan</span><span role=columnheader>Admin</span>
          <span role=columnheader>Active</span><span role=columnheader>Note</span></div>
        <div role=row><span role=rowheader>Kim <button>Copy</button></span>
          <span role=gridcell><select><option>Free<option selected>Pro</select></span>
          <span role=gridcell><svg class="octicon-check" width=9 height=9></svg></span>
          <span role=gridcell><img alt=True width=9 height=9></span><span role=gridcell><input name=Note></span></div></div>`,
    scenarios: {
      'are texts, field values and icon names': [
        'expectTable: Users, rows: [{ Name: Kim, Plan: Pro, Admin: check, Active: true, Note: "" }]',
        'fillForm: { Note: Order 12 }',
        'expectTable: Users, rows: [{ Note: { regex: "^Order \\\\d+$" } }]',
        'expectTable: Users, rows: [{ Plan: Free }], timeout: 1 # expectation-failed: has "Pro" in row 1, column "Plan"',
      ],
    },
  },
  'A table that changes': {
    page: `<button onclick="callApi('GET', 'delay=100').then(() => $('tbody').insertRow().innerHTML = '<td>Chair<td>$5')">Load</button>
      <button onclick="callApi('GET', 'status=500')">Refresh</button>${PRODUCT_TABLE}`,
    pages: {
      unmarked: `<table width=100%><thead><tr><th>Name<th>State</table>
        <div>${['Lamp', 'Desk', 'Chair'].map((name) => `<div class=line><b>${name}</b> <i>Sold</i> <button>Edit</button></div>`).join('')}</div>`,
      frame: '<iframe src=shadow></iframe>',
      shadow: `<div><template shadowrootmode=open>${PRODUCT_TABLE}</template></div>`,
    },
    scenarios: {
      'is read after pending work, and in a frame and a shadow root': [
        'open: ~/frame',
        'expectTable: Products, sortedBy: { Price: ascending }, rowCount: 2',
        'open: ~/',
        'executeAction: Load',
        'expectTable: Products, rowCount: 2, timeout: 300 # expectation-failed: has 3 rows; expected 2',
      ],
      'is not empty if its rows have no row markup': [
        'open: ~/unmarked',
        'expectTable: table, rows: [], timeout: 1 # page-error: Cannot read the table',
      ],
      'needs a healthy page': [
        'executeAction: Refresh',
        'expectTable: Products, rowCount: 2 # expectation-failed: cannot prove',
      ],
    },
  },
  'A virtualised table': {
    page: VIRTUAL_TABLE,
    pages: {
      scripted: `<div style="height: 50px; overflow: clip">${PRODUCT_TABLE.replace('<table', '<table aria-rowcount=500')}</div>`,
    },
    scenarios: {
      'has no row count if it cannot be scrolled': [
        'open: ~/scripted',
        'expectTable: table, rowCount: 2, timeout: 1 # expectation-failed: cannot be verified',
      ],
      'is read to its end': [
        'expectTable: table, rowCount: 60, timeout: 5s',
        'expectTable: table, startsWith: [{ Id: 1 }], containsRows: [{ Id: 55 }], timeout: 5s',
        'expectTable: table, sortedBy: { Id: ascending } # expectation-failed: row 60 has "0" after "59"',
      ],
    },
  },
});
