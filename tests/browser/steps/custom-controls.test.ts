import { definePageTests } from '../../support/page-tests.ts';

definePageTests({
  'An SVG diagram': {
    page: `<svg id="sheet" width="400" height="200" style="user-select: none" onmouseup="appendText('Dropped.')">
        <g><rect width="100" height="40" fill="tan"/><g><text x="20" y="25" pointer-events="none">Pump</text></g></g>
        <g transform="translate(0 50)"><text x="20" y="25" pointer-events="none">Valve</text><rect width="100" height="40"/></g></svg>
      <div style="user-select: none">Tank</div><script>$('g').ondblclick = () => appendText('Opened Pump.')</script>`,
    scenarios: {
      'is clicked through the label of a shape': ['executeAction: Pump, click: double', 'expectText: Opened Pump.'],
      'is not clicked when a shape obscures the label': ['executeAction: Valve  # not-actionable: covered'],
      'is a drop target by its id': ['drag: Tank, to: sheet', 'expectText: Dropped.'],
    },
  },
  'States indicated only by a CSS class': {
    page: `<style>a.disabled:not(.switch) { cursor: default }</style>
      <a href="#" class="disabled">Publish</a> <a href="#" class="switch disabled" onclick="appendText('Sound on.')">Sound</a>
      <ul><li class="active"><a href="#">Draft</a><li><a href="#">Live</a></ul><button class="active" aria-pressed="false">Bold</button>`,
    scenarios: {
      'are detected': [
        'expectAction: Publish, state: disabled',
        'expectAction: Draft, state: selected',
        'executeAction: Sound',
        'expectText: Sound on.',
      ],
      'prevent a click when disabled': ['executeAction: Publish  # not-actionable: is disabled'],
      'are not applied to a sibling': ['expectAction: Live, state: selected  # expectation-failed'],
      'are overridden by ARIA attributes': ['expectAction: Bold, state: selected  # expectation-failed'],
    },
  },
  'Buttons with an icon and no name': {
    page: `<style>button { width: 30px; height: 30px }</style>
      <button onclick="appendText('Added.')"><i class="fa fa-fw fa-plus"></i></button>
      <button onclick="appendText('Binned.')"><svg width="9" height="9"><use href="#icon-trash"/></svg></button>
      <button aria-label="Edit"><i class="bi bi-pencil"></i></button>`,
    scenarios: {
      'are located by the icon name': [
        'executeAction: plus icon',
        'executeAction: trash icon',
        'expectText: Added. Binned.',
        'expectAction: pencil icon',
      ],
      'are listed as candidates': ['executeAction: gear icon  # locate-failed: plus icon'],
    },
  },
  'A code editor': {
    page: `<div class="ace_editor" style="height: 200px" onclick="this.firstChild.focus()"><textarea style="opacity: 0"
        onkeydown="if (event.key === 'Delete') this.nextSibling.textContent = ''"
        onpaste="this.nextSibling.textContent = event.clipboardData.getData('text/plain').slice(0, 20)"></textarea><div class="ace_line">old()</div></div>`,
    scenarios: {
      'receives code verbatim': [
        'fillForm: { code editor: "if (a) { b() }" }',
        'expectField: code editor, value: "if (a) { b() }"',
      ],
      'fails when it truncates the value': ['fillForm: { code editor: "first(); second(); third()" }  # invalid-value'],
    },
  },
  'A form built from third-party widgets': {
    page: `<div style="position: relative; overflow: auto; height: 200px">
        <div style="position: absolute; top: -2000px"><input name="trap"></div>
        <label for="topic">Topic</label><input id="topic" type="hidden"><div><div><input onkeyup="$('#go').disabled = !this.value"></div></div>
        <label for="tags">Tags</label><input id="tags" hidden><div><input></div>
        <label for="extra" hidden>Extra</label><input id="extra" hidden><input>
        <div class="form-row"><label>Repeat</label><select><option>never<option>daily</select></div>
        <button id="go" disabled onclick="$('#notifications').innerHTML = '<div class=app-notification>Stored</div>'">Go</button>
        <button style="position: relative" onclick="this.lastChild.textContent = 'Seven'">Ring<b class="notification-count" style="position: absolute"></b></button>
      </div><div id="notifications" style="position: absolute; top: 0; right: 0"></div>`,
    scenarios: {
      'resolves labels, receives key events and reports toasts': [
        'fillForm: { Topic: news, Tags: new, Repeat: daily }',
        'executeAction: Go',
        'assertSuccess: [toast.contains: Stored]',
      ],
      'treats a field outside the scrollable area as hidden': ['fillForm: { trap: x }  # not-actionable: is hidden'],
      'does not assign the label of a hidden field to an adjacent input': [
        'fillForm: { Extra: x }  # not-actionable: is hidden',
      ],
      'does not treat a badge as a toast': [
        'executeAction: Ring',
        'assertSuccess: [toast.contains: Seven]  # signal-missing',
      ],
    },
  },
});
