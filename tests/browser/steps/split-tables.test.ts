import { definePageTests } from '../../support/page-tests.ts';

definePageTests({
  'A header in a separate table': {
    page: `<style>table { width: 600px; table-layout: fixed }</style>
      <div><div><table><thead><tr><th>Name<th>Stock<th>Price</table></div>
      <div><table><tr><td>Lamp<td>12<td><input name=lamp><tr><td>Desk<td>7<td><input name=desk></table></div></div>
      <h2>Notes</h2><table role=presentation><tr><td>Chair<td>3<td><input></table>`,
    scenarios: {
      'names the columns of the table directly below it': [
        // Fails as ambiguous or not found unless exactly one cell matches.
        'read: Stock, in: { text: Desk }',
        'fillForm: { Price: 7 }, in: { text: Lamp }',
        'expectField: lamp, value: 7',
        'fillForm: { Price: 1 }, in: { text: Chair }  # locate-failed',
      ],
      'is in the scope `table`, unlike a layout table': [
        'expectText: Stock, in: table',
        'expectText: Chair, in: table  # expectation-failed',
      ],
    },
  },
});
