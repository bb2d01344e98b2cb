import { definePageTests } from '../../support/page-tests.ts';

definePageTests({
  'A moving target': {
    page: `<style>@keyframes go { to { translate: 300px } } @keyframes glow { to { color: red } }</style>
      <p><button style="animation: go 1s infinite alternate linear">Drift</button>
      <p><button style="animation: glow 1s infinite" onclick="appendText('Glowed')">Glow</button>
      <p><button id="run" style="position: relative">Run</button>
      <p><button id="ease" style="position: relative" onclick="appendText('Eased at ' + this.style.left)">Ease</button>
      <script>
        let x = 0;
        (function moveButtons() { $('#run').style.left = (x += 3) % 600 + 'px'; if (x <= 90) $('#ease').style.left = x + 'px'; requestAnimationFrame(moveButtons); })();
      </script>`,
    scenarios: {
      'is clicked after it stops moving': [
        'executeAction: Ease',
        'expectText: Eased at 90px',
        'executeAction: Glow',
        'expectText: Glowed',
      ],
      'fails during an infinite animation': ['executeAction: Drift  # not-actionable: keeps moving'],
      'fails while a script keeps moving it': ['executeAction: Run  # not-actionable'],
    },
  },
  'A sibling inserted under the pointer on hover': {
    page: `<div id="bar"><button id="keep" onclick="appendText('Kept')">Keep</button></div>
      <script>
        $('#keep').addEventListener('pointerover', () => {
          const wipe = Object.assign(document.createElement('button'), { textContent: 'Wipe all', onmousedown: () => appendText('Wiped') });
          $('#bar').prepend(wipe);
        }, { once: true });
      </script>`,
    scenarios: { 'receives no mouse event': ['executeAction: Keep', 'expectText: Kept', 'expectNoText: Wiped'] },
  },
  'A target that is not immediately actionable': {
    page: `<div inert><button>Frozen</button></div>
      <button style="pointer-events: none">Ghost</button>
      <button style="opacity: 0">Clear</button>
      <div style="height: 0; overflow: hidden"><button>Folded</button></div>
      <style>li button { opacity: 0 } li:hover button { opacity: 1 }</style>
      <ul><li>Milk <button onclick="appendText('Dropped')">Drop</button></li></ul>
      <div style="height: 60px; overflow: auto"><div style="height: 900px"></div><button onclick="appendText('Reached')">Deep</button></div>
      <div style="position: relative"><label>Name <input></label><div id="veil" style="position: absolute; inset: 0"></div></div>`,
    scenarios: {
      'becomes actionable by hovering or scrolling': [
        'executeAction: Drop',
        'executeAction: Deep',
        'expectText: Dropped Reached',
        'expectAction: Folded, state: absent',
      ],
      'fails when inert': ['executeAction: Frozen  # not-actionable: inert'],
      'fails when pointer-events is none': ['executeAction: Ghost  # not-actionable: pointer events'],
      'fails when transparent': ['executeAction: Clear  # not-actionable: transparent'],
      'fails when clipped to zero height': ['executeAction: Folded  # not-actionable: hidden'],
      'fails when a field is obscured': ['fillForm: { Name: Kim }  # not-actionable: div#veil'],
    },
  },
  'Clicks and keys': {
    page: `<button ondblclick="appendText('Opened')" oncontextmenu="appendText('Menu'); return false">File</button>
      <form aria-label="Wipe" onsubmit="appendText('Wiped'); return false"><label>Why <input></label><button data-ai-confirm>Wipe</button></form>
      <label>Title <input onblur="appendText('Saved ' + this.value)" onkeydown="if (event.key === 'Escape') this.value = 'nothing'"></label>
      <button onclick="confirm('Sure?') && appendText('Done')">Ask</button> <button>Silent</button>
      <button onclick="setTimeout(() => alert('Late'), 100)">Later</button>
      <script>onkeydown = (event) => event.ctrlKey && event.key === 'k' && appendText('Palette')</script>`,
    scenarios: {
      'are dispatched to the app': [
        'executeAction: File, click: double',
        'executeAction: File, click: right',
        'press: ctrl+k',
        'expectText: Opened Menu Palette',
        'fillForm: { Title: Draft }',
        'press: Escape',
        'executeAction: Ask, dialog: accept',
        'expectText: Saved nothing Done',
      ],
      'require confirmation when Enter triggers a dangerous action': [
        'fillForm: { Why: old }',
        'press: Enter  # confirmation-required',
      ],
      'require confirmation when a CSS selector targets a dangerous action': [
        'executeAction: { css: form button }  # confirmation-required',
      ],
      'fail when an expected native dialog does not open': [
        'executeAction: Silent, dialog: accept  # signal-missing: native dialog',
      ],
      'fail on a delayed alert': ['executeAction: Later  # unexpected-dialog'],
    },
  },
  'Field values': {
    page: `<label>Price <input onblur="this.value = '$' + Number(this.value).toLocaleString('en', { minimumFractionDigits: 2 })"></label>
      <label>Code <input oninput="this.value = this.value.toUpperCase()"></label>
      <label>Weight <input oninput="this.value = this.value.replace(/\\D/g, '')"></label>
      <label>Late <input oninput="setTimeout(() => this.value = '', 50)"></label>
      <label>Stuck <input value="Acme Labs" onblur="this.value = 'Acme Labs'"></label>
      <label>City <input id="city"></label>
      <label>Country <select onchange="$('#city').value = ''"><option>Chile<option>Peru<option disabled>Mars</select></label>
      <label>Locked <input type="checkbox" onclick="return false"></label>
      <label>Digits <input onkeydown="if (/^\\d$/.test(event.key)) this.value += event.key; return false" onbeforeinput="return false"></label>
      <label>Notes <textarea></textarea></label>
      <label>Size <select onchange="location = 'next?' + this.value"><option>S<option>L</select></label>`,
    pages: { next: '<label>Colour <input></label>' },
    scenarios: {
      'are accepted after input masking and formatting': [
        'fillForm: { Price: 1234.5, Code: ab-1, Digits: 4711, Notes: "one\\ntwo" }',
        'expectField: Price, value: "$1,234.50"',
        'expectField: Notes, value: "one\\ntwo"',
        'fillForm: { Code: "" }',
        'expectField: Code, value: ""',
        'fillForm: { Weight: 1.5 }, verify: false',
        'fillForm: { Size: L, Colour: red }',
        'expectField: Colour, value: red',
      ],
      'fail when a number changes': ['fillForm: { Weight: 1.5 }  # invalid-value: has the value "15"'],
      'fail when reverted asynchronously': ['fillForm: { Late: hello }  # invalid-value'],
      'fail when reverted to a value that contains them': ['fillForm: { Stuck: Acme }  # invalid-value'],
      'fail when a later field clears them': ['fillForm: { City: Lima, Country: Peru }  # invalid-value: "City"'],
      'fail on a disabled option': ['fillForm: { Country: Mars }, timeout: 600ms  # invalid-value: Peru'],
      'fail when a checkbox remains unchecked': ['fillForm: { Locked: true }  # invalid-value'],
    },
  },
  'An unresponsive page': {
    page: '<button onclick="setTimeout(() => { for (;;); }, 400)">Spin</button>',
    scenarios: {
      'fails the current scenario': [
        'executeAction: Spin',
        'expectText: Never, timeout: 800ms  # page-error: stopped responding',
      ],
      'does not affect the next scenario': ['expectAction: Spin'],
    },
  },
});
