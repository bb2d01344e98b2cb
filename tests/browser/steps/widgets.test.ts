import { definePageTests } from '../../support/page-tests.ts';

definePageTests({
  'An always-visible listbox': {
    page: `<ul role="listbox" aria-label="Days" aria-multiselectable="true">
        <li role="option" aria-selected="true">Monday<li role="option">Friday<li role="option" aria-disabled="true">Sunday
      </ul>
      <script>$('ul').onclick = ({ target }) => appendText(target.textContent.trim() + ' ' + (target.ariaSelected = String(target.ariaSelected !== 'true')))</script>`,
    scenarios: {
      'has exactly the specified options selected': [
        'fillForm: { Days: [Friday] }',
        'expectText: Monday false',
        'expectText: Friday true',
        'expectField: Days, value: [Friday]',
      ],
      'excludes a disabled option from the candidates': [
        'fillForm: { Days: Sunday }, timeout: 600  # invalid-value: Monday,Friday',
      ],
    },
  },
  'Toggle buttons': {
    page: `<div role="group" aria-label="View"><button aria-pressed="true">List</button><button aria-pressed="false">Grid</button></div>
      <div role="group" aria-label="Size"><button role="radio" aria-checked="true">S</button><button role="radio">M</button></div>
      <script>
        onclick = ({ target }) => {
          for (const button of target.parentNode.children) button[button.role ? 'ariaChecked' : 'ariaPressed'] = String(button === target);
          appendText('Chose ' + target.textContent);
        };
      </script>`,
    scenarios: {
      'are both a field and actions': [
        'fillForm: { View: Grid, Size: M }',
        'expectText: Chose Grid',
        'expectText: Chose M',
        'executeAction: List, in: View',
        'expectField: View, value: List',
      ],
    },
  },
  'ARIA sliders and spin buttons': {
    page: `<div role="slider" tabindex="0" aria-label="Volume" aria-valuemin="0" aria-valuemax="500" aria-valuenow="250" data-step="5">250</div>
      <div role="spinbutton" tabindex="0" aria-label="Guests" aria-valuenow="1" data-step="1">1</div>
      <div role="slider" tabindex="0" aria-label="Stuck" aria-valuenow="1" data-step="0">1</div>
      <script>
        onkeydown = ({ target, key }) => {
          const steps = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1, PageUp: 10, PageDown: -10 }[key] ?? 0;
          target.textContent = target.ariaValueNow = Number(target.ariaValueNow) + steps * target.dataset.step;
        };
      </script>`,
    scenarios: {
      'are set to the specified value': [
        'fillForm: { Volume: 85, Guests: 4 }',
        'expectText: 85 4',
        'expectField: Volume, value: 85',
      ],
      'fail for a value that is not a multiple of the step size': [
        'fillForm: { Volume: 262 }  # invalid-value: step size of 5',
      ],
      'fail for a value out of range': ['fillForm: { Volume: 505 }  # invalid-value: from 0 to 500'],
      'fail when key presses do not change the value': ['fillForm: { Stuck: 3 }  # invalid-value: stays at 1'],
    },
  },
  'A text field with a date format': {
    page: `<label>Born <input placeholder="TT.MM.JJJJ" onchange="appendText(this.value)"></label>
      <label>Due <input aria-describedby="hint" onchange="appendText(this.value)"></label> <small id="hint">mm/dd/yyyy</small>
      <label>Swapped <input placeholder="dd/mm/yyyy" onblur="this.value = '03/04/2027'"></label>
      <label>Note <input onchange="appendText('Noted ' + this.value)"></label>`,
    scenarios: {
      'receives an ISO date converted to that format': [
        'fillForm: { Born: 2027-03-04, Due: 2027-03-04, Note: 2027-03-04 }',
        'expectText: 04.03.2027',
        'expectText: 03/04/2027',
        'expectText: Noted 2027-03-04',
        'expectField: Born, value: 2027-03-04',
        'expectField: Born, value: 04.03.2027',
      ],
      'fails when it contains a different date after input': [
        'fillForm: { Swapped: 2027-03-04 }  # invalid-value: has the value "03/04/2027"',
      ],
    },
  },
  'A read-only field with a calendar': {
    page: `<label>Arrival <input class="datepicker" readonly></label>
      <div role="dialog" style="position: absolute; background: white" hidden>
        <button aria-label="Previous month" onclick="renderCalendar(-1)">‹</button><b></b><button aria-label="Next month" onclick="renderCalendar(1)">›</button>
        <div role="grid"></div>
      </div>
      <script>
        const month = new Date(2027, 0, 1);
        const renderCalendar = (monthOffset) => {
          month.setMonth(month.getMonth() + monthOffset);
          $('[role=dialog]').hidden = false;
          $('b').textContent = month.toLocaleDateString('en', { month: 'long', year: 'numeric' });
          $('[role=grid]').replaceChildren(...Array.from({ length: 42 }, (_, index) => {
            const day = new Date(month.getFullYear(), month.getMonth(), index - 4);
            const onclick = () => { $('input').value = day.toLocaleDateString('en-GB'); $('[role=dialog]').hidden = true; appendText(day.toDateString()); };
            return Object.assign(document.createElement('button'), { textContent: day.getDate(), disabled: day.getDate() === 13, onclick });
          }));
        };
        $('input').onclick = () => renderCalendar(0);
      </script>`,
    scenarios: {
      'navigates to the month of the date': [
        'fillForm: { Arrival: 2027-03-04 }',
        'expectText: Mar 04 2027',
        'fillForm: { Arrival: 2026-12-30 }',
        'expectText: Dec 30 2026',
      ],
      'fails on a disabled day': ['fillForm: { Arrival: 2027-01-13 }, timeout: 1500  # invalid-value: disabled'],
    },
  },
  'A segmented date-time field that handles only key events': {
    page: `<div role="group" aria-label="Start">
        <span role="spinbutton" tabindex="0" aria-label="Tag" aria-valuemax="31">dd</span>.<span role="spinbutton" tabindex="0" aria-label="Monat" aria-valuemax="12">mm</span>.<span role="spinbutton" tabindex="0" aria-label="Jahr" aria-valuemax="9999">yyyy</span>
        <span role="spinbutton" tabindex="0" aria-label="Hours">hh</span>:<span role="spinbutton" tabindex="0" aria-label="Minutes">mm</span>
      </div>
      <script>onkeydown = ({ target, key }) => (target.textContent = target.textContent.slice(1) + key)</script>`,
    scenarios: {
      'accepts an ISO date and time': ['fillForm: { Start: 2027-03-04T09:30 }', 'expectText: 04.03.2027 09:30'],
      'rejects a date without a time': ['fillForm: { Start: 2027-03-04 }  # invalid-value: 2027-01-31T14:30'],
    },
  },
  'An input mask that handles only key events': {
    page: `<label>Card <input onbeforeinput="event.preventDefault()" onblur="appendText(this.value)"
      onkeydown="if (/\\d/.test(event.key)) this.value += (this.value.length === 4 ? '-' : '') + event.key"></label>`,
    scenarios: { 'receives one key event per character': ['fillForm: { Card: "12345678" }', 'expectText: 1234-5678'] },
  },
  'A form item': {
    page: `<form>
        <div class="form-item has-error"><label class="form-item-required">Nickname</label><div><input></div><p class="error">Too short</p></div>
        <p><label>City * <input></label>
        <button>Save</button>
      </form>`,
    scenarios: {
      'provides the label, required state and error of its field': [
        'expectField: Nickname, required: true, error: Too short',
        'fillForm: { Nickname: Pip }, submit: true  # missing-required: "City"',
      ],
    },
  },
  'An app that loads its modules after the load event': {
    page: `<label>Title <input></label>
      <script>
        const body = encodeURIComponent("$('input').oninput = () => appendText('Heard')");
        const src = '/api/main?type=text/javascript&delay=300&body=' + body;
        onload = () => setTimeout(() => document.head.append(Object.assign(document.createElement('script'), { src })), 4);
      </script>`,
    scenarios: { 'is filled after the modules have executed': ['fillForm: { Title: Milk }', 'expectText: Heard'] },
  },
});
