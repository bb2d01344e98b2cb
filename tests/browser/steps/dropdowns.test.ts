import { definePageTests } from '../../support/page-tests.ts';

/** Page script. `showOptions` renders `items` in a floating list, and calls `selectOption` when one is clicked. */
const OPTION_LIST_SCRIPT = `<style>.list { position: absolute; top: 90px; background: white; border: 1px solid; margin: 0 }</style>
  <script>
    const showOptions = (list, items, selectOption, role = 'option') => {
      list.hidden = false;
      list.replaceChildren(...items.map((html) => {
        const option = Object.assign(document.createElement('div'), { role, innerHTML: html });
        option.onclick = () => selectOption(option.textContent, option);
        return option;
      }));
    };
  </script>`;

/**
 * Returns a city autocomplete. `renderOptionSource` is the source of a function that returns an option's HTML, and
 * `overrideScript` modifies the default behaviour.
 */
const createAutocompletePage = (renderOptionSource = '(city) => city', overrideScript = '') => `${OPTION_LIST_SCRIPT}
  <label>City <input role="combobox" aria-expanded="false" aria-controls="list"></label>
  <div id="list" class="list" role="listbox" hidden></div>
  <script>
    const box = $('input');
    let cities = ['Porto Alegre', 'Porto', 'Prague'], delay = 60;
    const closeList = () => { $('#list').hidden = true; box.ariaExpanded = 'false'; };
    let selectOption = (text) => { box.value = cities.find((city) => text.startsWith(city)); appendText('Picked ' + box.value + '.'); closeList(); };
    const loadSuggestions = async () => {
      const typed = box.value;
      await callApi('GET', 'delay=' + delay);
      if (typed !== box.value) return;
      showOptions($('#list'), cities.filter((city) => city.startsWith(typed)).map(${renderOptionSource}), (text) => selectOption(text));
      box.ariaExpanded = 'true';
    };
    box.oninput = loadSuggestions;
    ${overrideScript}
  </script>`;

const SELECT_PORTO_STEPS = [
  'fillForm: { City: Porto }',
  'expectText: Picked Porto.',
  'expectField: City, value: Porto',
];
const createInvalidValueSteps = (value: string, expectedMessage: string) => [
  `fillForm: { City: ${value} }, timeout: 1500  # invalid-value: ${expectedMessage}`,
];
const SINGLE_CITY_SCRIPT = `cities = ['Porto Alegre']`;

definePageTests({
  'An autocomplete': {
    page: createAutocompletePage(),
    scenarios: {
      'selects the option whose full label matches': SELECT_PORTO_STEPS,
      'lists the available options when none matches': createInvalidValueSteps('Lisbon', 'Porto Alegre,Porto,Prague'),
      'has no value when text is typed but no option is selected': [
        'fillForm: { City: Porto }, typing: keys',
        'expectField: City, value: Porto  # expectation-failed: picked no option',
      ],
      'has the typed value after its option is selected': [
        'fillForm: { City: Prague }, typing: keys',
        'executeAction: Prague',
        'expectField: City, value: Prague',
      ],
    },
  },
  'An autocomplete with a slow response': {
    page: createAutocompletePage(undefined, 'delay = 1300'),
    scenarios: { 'selects the option after the delayed response': SELECT_PORTO_STEPS },
  },
  'An autocomplete that handles only key events': {
    page: createAutocompletePage(undefined, 'box.oninput = null; box.onkeyup = loadSuggestions'),
    scenarios: { 'receives key events': SELECT_PORTO_STEPS },
  },
  'An option with secondary text': {
    page: createAutocompletePage(`(city) => '<b>' + city + '</b> <small>Airport</small>'`),
    scenarios: { 'matches by its primary text': SELECT_PORTO_STEPS },
  },
  'An option with a highlighted prefix': {
    page: createAutocompletePage(`(city) => city.replace('Porto', '<b>Porto</b>')`, SINGLE_CITY_SCRIPT),
    scenarios: { 'does not match by the prefix alone': createInvalidValueSteps('Porto', 'Porto Alegre') },
  },
  'An option with a highlighted suffix': {
    page: createAutocompletePage(
      `(city) => '<span>Porto</span><span style="font-weight: 700"> Alegre</span>'`,
      SINGLE_CITY_SCRIPT,
    ),
    scenarios: { 'does not treat the suffix as secondary text': createInvalidValueSteps('Porto', 'Porto Alegre') },
  },
  'A list that ignores clicks': {
    page: createAutocompletePage(undefined, 'selectOption = () => {}'),
    scenarios: {
      'fails although the input contains the typed text': createInvalidValueSteps('Porto', 'did not select'),
    },
  },
  'A list that closes on blur': {
    page: createAutocompletePage(undefined, 'box.onblur = closeList'),
    scenarios: {
      'fails because the list closes before the click': createInvalidValueSteps('Porto', 'closed its list'),
    },
  },
  'A list that selects the wrong option': {
    page: createAutocompletePage(undefined, `selectOption = () => { box.value = 'Porto Alegre'; closeList(); }`),
    scenarios: {
      'fails and reports the actual value': createInvalidValueSteps('Porto', 'has the value "Porto Alegre"'),
    },
  },
  'An ARIA 1.1 combobox': {
    page: `${OPTION_LIST_SCRIPT}<span id="name">City</span>
      <div role="combobox" aria-labelledby="name" aria-owns="list" aria-expanded="false"><input></div>
      <div id="list" class="list" role="listbox" hidden></div>
      <script>
        $('input').oninput = () => showOptions($('#list'), ['Porto Alegre', 'Porto'], (city) => {
          $('input').value = city; $('#list').hidden = true; appendText('Picked ' + city + '.');
        });
      </script>`,
    scenarios: { 'is a single field': SELECT_PORTO_STEPS },
  },
  'A button that opens a list with no roles': {
    page: `${OPTION_LIST_SCRIPT}<span id="name">City</span>
      <button id="open" aria-haspopup="listbox" aria-labelledby="name open">Choose a city ▾</button>
      <script>
        $('#open').onclick = () => {
          const list = Object.assign(document.createElement('div'), { className: 'list menu' });
          document.body.append(list);
          showOptions(list, ['Porto Alegre', 'Porto'], (city) => {
            $('#open').textContent = city + ' ▾'; list.remove(); appendText('Picked ' + city + '.');
          }, null);
        };
      </script>`,
    scenarios: { 'is a field': ['expectField: City, value: ""', ...SELECT_PORTO_STEPS] },
  },
  'A virtualized list': {
    page: `${OPTION_LIST_SCRIPT}<div role="combobox" tabindex="0" aria-label="Room" aria-controls="list">Room 0</div>
      <div id="list" class="list" role="listbox" style="height: 200px; width: 200px; overflow: auto" hidden>
        <div style="height: 4000px; box-sizing: border-box; line-height: 20px"></div>
      </div>
      <script>
        const [box, list] = [$('[role=combobox]'), $('#list')];
        box.onclick = list.onscroll = () => {
          list.hidden = false;
          const first = Math.floor(list.scrollTop / 20);
          list.firstElementChild.style.paddingTop = first * 20 + 'px';
          showOptions(list.firstElementChild, Array.from({ length: 10 }, (_, index) => 'Room ' + (first + index)), (room) => {
            box.textContent = room; list.onscroll = null; list.hidden = true;
          });
        };
      </script>`,
    scenarios: { 'is scrolled until the option is rendered': ['fillForm: { Room: Room 120 }', 'expectText: Room 120'] },
  },
  'A multi-select that displays only a count': {
    page: `${OPTION_LIST_SCRIPT}<label for="open">Toppings</label>
      <button id="open" role="combobox" aria-expanded="false" aria-controls="list">1 selected</button>
      <div id="list" class="list" role="listbox" aria-multiselectable="true"></div>
      <p style="margin-top: 200px" id="sent"></p>
      <script>
        const [open, list] = [$('#open'), $('#list')];
        showOptions(list, ['Ham', 'Olives', 'Basil'], (_, option) => {
          option.ariaSelected = String(option.ariaSelected !== 'true');
          const selectedLabels = [...list.querySelectorAll('[aria-selected=true]')].map((selectedOption) => selectedOption.textContent);
          open.textContent = selectedLabels.length + ' selected';
          $('#sent').textContent = '[' + selectedLabels + ']';
        });
        list.firstChild.ariaSelected = 'true';
        list.hidden = true;
        open.onclick = () => { open.ariaExpanded = String(list.hidden); list.hidden = !list.hidden; };
      </script>`,
    scenarios: {
      'has exactly the specified options selected and is closed afterwards': [
        'fillForm: { Toppings: [Olives, Basil] }',
        'expectText: "[Olives,Basil]"',
        'expectNoText: Ham',
        'expectField: Toppings, value: [Basil, Olives]',
        'fillForm: { Toppings: "" }',
        'expectText: "[]"',
      ],
    },
  },
  'An autocomplete with chips': {
    page: `${OPTION_LIST_SCRIPT}<div><label for="box">Tags</label> <span id="chips"></span>
      <input id="box" role="combobox" aria-controls="list"><div id="list" class="list" role="listbox" hidden></div></div>
      <script>
        const addChip = (tag) => $('#chips').insertAdjacentHTML('beforeend',
          '<span>' + tag + ' <button aria-label="Remove ' + tag + '" onclick="this.parentNode.remove()">×</button></span>');
        addChip('Old');
        $('#box').oninput = () => showOptions($('#list'), ['C++', 'C', 'Old'], (tag) => { addChip(tag); $('#box').value = ''; $('#list').hidden = true; });
      </script>`,
    scenarios: {
      'removes the chips that are not in the specified value': [
        'fillForm: { Tags: [C] }',
        'expectNoText: Old',
        'expectNoText: C++',
        'expectAction: Remove C',
      ],
    },
  },
  'A hidden select with a custom widget': {
    page: `${OPTION_LIST_SCRIPT}<label for="city">City</label>
      <select id="city" hidden><option value="poa">Porto Alegre<option value="opo">Porto</select>
      <div class="fancy-select"><span>Porto Alegre</span><div class="list options" hidden></div></div>
      <label for="later">Later</label><select id="later" hidden><option>One<option>Two</select><button>Next</button>
      <script>
        $('.fancy-select').onclick = () => $('.list').hidden && showOptions($('.list'), ['Porto Alegre', 'Porto'], (city) => {
          event.stopPropagation();
          $('#city').selectedIndex = Number(city === 'Porto'); $('.list').hidden = true; appendText('Picked ' + city + '.');
        }, null);
      </script>`,
    scenarios: {
      'is filled through the widget': SELECT_PORTO_STEPS,
      'is filled by value': ['fillForm: { City: opo }', 'expectText: Picked Porto.'],
      'is not actionable without a widget': ['fillForm: { Later: Two }  # not-actionable'],
    },
  },
});
