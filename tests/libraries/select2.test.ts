import { fillAndExpect } from './component-form.ts';
import { defineLibraryTests } from './library-tests.ts';

const OPTIONS = '<option>Red<option>Dark red<option>Green<option>Blue<option disabled>Gold';

defineLibraryTests({
  select2: {
    page: `<link rel=stylesheet href=/node_modules/select2/dist/css/select2.css>
      <script src=/node_modules/jquery/dist/jquery.min.js></script><script src=/node_modules/select2/dist/js/select2.full.js></script>
      <p><label for=single>Color</label><select id=single data-placeholder="Any color" data-allow-clear=true><option></option>${OPTIONS}</select>
      <p><label>Trim <select id=plain data-minimum-results-for-search=-1>${OPTIONS}</select></label>
      <p><label for=multiple>Palette</label><select id=multiple multiple><option selected>Black${OPTIONS}</select>
      <p><label for=tags>Tags</label><select id=tags multiple data-tags=true><option>urgent</select>
      <fieldset><legend>Customer:</legend><select id=remote></select></fieldset>
      <p><label for=reviewers>Reviewers</label><select id=reviewers multiple></select>
      <table><tr><th>Item<th>Finish<tr><td>Lamp<td><select id=lamp>${OPTIONS}</select><tr><td>Desk<td><select id=desk>${OPTIONS}</select></table>
      <p><label for=locked>Locked</label><select id=locked>${OPTIONS}</select>
      <p><label for=disabled>Owner</label><select id=disabled disabled>${OPTIONS}</select>
      <script>
        const transport = async ({ data }, resolve) => {
          await callApi('GET', 'delay=150');
          const names = ['Acme Holdings', 'Acme', 'Globex'].filter((name) => name.includes(data.q));
          resolve({ results: names.map((text) => ({ id: 'id-' + text, text })) });
        };
        jQuery('select:not(#remote,#reviewers)').select2({ width: 240 });
        jQuery('#remote,#reviewers').select2({ width: 240, minimumInputLength: 2, ajax: { delay: 250, transport } });
        jQuery('#locked').on('select2:selecting', (event) => event.preventDefault());
        jQuery('select').on('change', ({ target }) => appendText(target.id + '=' + (jQuery(target).val() ?? '')));
      </script>`,
    scenarios: {
      'fills and clears a single select': [
        ...fillAndExpect('Color', 'Red', 'single=Red'),
        ...fillAndExpect('Color', '""', 'single='),
      ],
      'fills a select without a search box': fillAndExpect('Trim', 'Blue', 'plain=Blue'),
      'replaces a multiple selection': [
        ...fillAndExpect('Palette', '[Red, Blue]', 'multiple=Red,Blue'),
        ...fillAndExpect('Palette', '[]', 'multiple='),
      ],
      'reports its focus': [
        'press: Tab',
        'expectField: Color, state: focused',
        'press: Tab',
        'expectField: Trim, state: focused',
        'press: Tab',
        'expectField: Palette, state: focused',
        'expectField: Color, state: focused  # expectation-failed: is not focused',
      ],
      'creates a tag': fillAndExpect('Tags', '[urgent, new]', 'tags=urgent,new'),
      'loads options by AJAX': [
        ...fillAndExpect('Customer', 'Acme', 'remote=id-Acme'),
        ...fillAndExpect('Customer', 'Globex', 'remote=id-Globex'),
        ...fillAndExpect('Reviewers', '[Acme, Globex]', 'reviewers=id-Acme,id-Globex'),
      ],
      'is named by its column header': ['fillForm: { Finish: Green }, in: { text: Desk }', 'expectText: desk=Green'],
      'fails on a missing remote option': [
        'fillForm: { Customer: Glob }, timeout: 3s  # invalid-value: does not offer',
      ],
      'fails on a disabled option': ['fillForm: { Color: Gold }, timeout: 2s  # invalid-value: does not offer'],
      'fails if the app prevents the selection': ['fillForm: { Locked: Blue }, timeout: 3s  # invalid-value'],
      'fails on a disabled select': ['fillForm: { Owner: Blue }  # not-actionable: is disabled'],
    },
  },
});
