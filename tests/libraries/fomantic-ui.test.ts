import { fillAndExpect } from './component-form.ts';
import { defineLibraryTests } from './library-tests.ts';

const COLORS = ['Dark red', 'Red', 'Green', 'Blue'];
const ITEMS = `${COLORS.map((color) => `<div class=item data-value="${color.toLowerCase()}">${color}</div>`).join('')}<div class="disabled item">Gold</div>`;
const OPTIONS = `<option value="">Color</option>${COLORS.map((color) => `<option value="${color.toLowerCase()}">${color}`).join('')}`;

const renderDropdown = (label: string, className: string, value = ''): string =>
  `<div class=field><label>${label}</label><div class="ui ${className} dropdown"><input type=hidden name=${label.toLowerCase()} value="${value}">
    <i class="dropdown icon"></i><div class="default text">Color</div><div class=menu>${ITEMS}</div></div></div>`;

defineLibraryTests({
  'Fomantic UI': {
    page: `<link rel=stylesheet href=/node_modules/fomantic-ui-css/semantic.min.css>
      <script src=/node_modules/jquery/dist/jquery.min.js></script><script src=/node_modules/fomantic-ui-css/semantic.min.js></script>
      <form class="ui form">
        ${renderDropdown('Wall', 'clearable selection')}${renderDropdown('Door', 'search selection')}
        ${renderDropdown('Roof', 'multiple selection', 'green')}${renderDropdown('Floor', 'multiple search selection', 'green')}
        ${renderDropdown('Locked', 'selection', 'red')}${renderDropdown('Owner', 'disabled selection')}
        <div class=field><label>Fence</label><select name=fence class="ui dropdown">${OPTIONS}</select></div>
        <div class=field><label for=gate>Gate</label><select id=gate name=gate multiple class="ui search dropdown">${OPTIONS}</select></div>
        <div class=field><div class="ui toggle checkbox"><input type=checkbox name=alerts><label>Alerts</label></div></div>
        <div class="inline fields"><label>Size</label>
          <div class=field><div class="ui radio checkbox"><input type=radio name=size value=s><label>Small</label></div></div>
          <div class=field><div class="ui radio checkbox"><input type=radio name=size value=l><label>Large</label></div></div></div>
        <div class=field><label>Email</label><input name=email></div>
      </form>
      <div class="ui floating labeled icon dropdown button"><input type=hidden name=filter><i class="filter icon"></i><span class=text>Filter</span>
        <div class=menu><div class="ui search input"><input placeholder="Search colors"></div><div class="scrolling menu">${ITEMS}</div></div></div>
      <div class="ui dropdown" id=file><div class=text>File</div><div class=menu><div class=item onclick="appendText('Opened')">Open</div></div></div>
      <script>
        jQuery('.ui.dropdown:not(:has([name=locked]))').dropdown();
        jQuery('.ui.checkbox').checkbox();
        jQuery('form').form({ inline: true, on: 'blur', fields: { email: { optional: true, rules: [{ type: 'email', prompt: 'Enter an email address' }] } } });
        jQuery('[name=locked]').parent().dropdown({ action: 'hide' });
        jQuery(document).on('change', '[name]', ({ target }) => appendText(target.name + '=' + (target.type === 'checkbox' ? target.checked : jQuery(target).val())));
      </script>`,
    scenarios: {
      'fills and clears a selection dropdown': [
        'expectField: Wall, value: ""',
        ...fillAndExpect('Wall', 'Red', 'wall=red'),
        ...fillAndExpect('Wall', '""', 'wall='),
      ],
      'fills a search dropdown': [
        ...fillAndExpect('Door', 'Red', 'door=red'),
        ...fillAndExpect('Door', 'Blue', 'door=blue'),
      ],
      'fills a multiple dropdown': fillAndExpect('Roof', '[Red, Blue]', 'roof=red,blue'),
      'fills a multiple search dropdown': fillAndExpect('Floor', '[Red, Blue]', 'floor=red,blue'),
      'fills a dropdown that replaces a select': [
        ...fillAndExpect('Fence', 'Green', 'fence=green'),
        ...fillAndExpect('Gate', '[Red, Blue]', 'gate=red,blue'),
      ],
      'fills a menu by its caption': fillAndExpect('Filter', 'Blue', 'filter=blue'),
      'fills a checkbox and radio buttons': [
        ...fillAndExpect('Alerts', 'true', 'alerts=true'),
        ...fillAndExpect('Size', 'Large', 'size=l'),
      ],
      'reads a field error': ['fillForm: { Email: ada }', 'expectField: Email, error: Enter an email address'],
      'leaves a menu of commands to actions': ['executeAction: File', 'executeAction: Open', 'expectText: Opened'],
      'fails on a disabled option': ['fillForm: { Wall: Gold }, timeout: 2s  # invalid-value: does not offer'],
      'fails on a partial option': ['fillForm: { Door: Dark }, timeout: 2s  # invalid-value: does not offer'],
      'fails if the app discards the selection': [
        'fillForm: { Locked: Blue }  # invalid-value: after it was filled with "Blue"',
      ],
      'fails on a disabled dropdown': [
        'expectField: Owner, state: disabled',
        'fillForm: { Owner: Blue }  # not-actionable',
      ],
    },
  },
});
