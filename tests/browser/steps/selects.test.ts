import { definePageTests } from '../../support/page-tests.ts';

definePageTests({
  'Selects that open a dialog': {
    page: `<button aria-haspopup=dialog aria-label="Fruit, Apple" onclick="openDialog(this, 'radio')">Apple</button>
      <button aria-haspopup=dialog aria-label="Salad, Apple" onclick="openDialog(this, 'checkbox')">Apple</button>
      <label for=sheet>Juice</label><button id=sheet aria-haspopup=dialog onclick="openDialog(this)">Apple</button>
      <button aria-haspopup=listbox aria-label=Plan onclick="$('ul').hidden = false">Free</button>
      <ul role=listbox hidden onclick="this.hidden = true; this.previousElementSibling.textContent = 'Pro'; $('#question').showModal()"><li role=option>Pro</ul>
      <dialog></dialog><dialog id=question><form method=dialog>Pay now? <button>OK</button></form></dialog>
      <script>
        function openDialog(button, type) {
          const renderOption = (name) => type
            ? '<label><input name=a type=' + type + ' value=' + name + (button.textContent.includes(name) ? ' checked>' : '>') + name + '</label>'
            : '<button value=' + name + '>' + name + '</button>';
          $('dialog').innerHTML = '<form method=dialog>' + ['Apple', 'Pear', 'Plum', 'Fig'].map(renderOption).join('')
            + '<button>Cancel</button>' + (type ? '<button value=ok>OK</button>' : '');
          $('form').onsubmit = ({ submitter, target }) => {
            const text = type ? new FormData(target).getAll('a').join(', ') : submitter.value;
            if (!submitter.value || text === 'Fig') return;
            button.textContent = text;
            button.ariaLabel &&= button.ariaLabel.split(',')[0] + ', ' + text;
          };
          $('dialog').showModal();
        }
      </script>`,
    scenarios: {
      'are filled with or without a confirm button': [
        'fillForm: { Fruit: Pear, Salad: [Pear, Plum], Juice: Plum }',
        'expectText: "Pear Pear, Plum Juice Plum"',
      ],
      'do not answer a question that the selection raises': ['fillForm: { Plan: Pro }', 'expectText: Pay now?'],
      'fail if the app discards the selection': ['fillForm: { Fruit: Fig }  # invalid-value: has the value "Apple"'],
    },
  },
  'A dual list and a dropdown without a role': {
    page: `<label>Toppings</label><div><select multiple id=from><option>Ham<option>Egg</select>
        <button onclick="$('#to').append(...$('#from').selectedOptions)">&gt;</button>
        <button onclick="$('#from').append(...$('#to').selectedOptions)">&lt;</button>
        <select multiple id=to><option>Corn</select></div>
      <label>Size</label><div class=custom-select tabindex=0 onclick="$('ul').toggleAttribute('hidden')"><span>Small</span>
        <ul hidden style="position: absolute" onclick="$('span').textContent = event.target.textContent"><li>Small<li>Large</ul></div>`,
    scenarios: {
      'are filled and read': [
        'fillForm: { Toppings: [Egg, Ham], Size: Large }',
        'expectField: Size, value: Large',
        'expectField: Toppings, value: [Ham]  # expectation-failed: ["Egg","Ham"]',
      ],
    },
  },
  'A dual list whose label points at its first list': {
    page: `<label for=from>Toppings:</label><div><select multiple id=from aria-label=Available><option>Ham<option>Egg</select>
      <button onclick="$('#to').append(...$('#from').selectedOptions)">Add</button><button>Remove</button>
      <select multiple id=to aria-label=Chosen></select></div>`,
    scenarios: {
      'moves the option, unless the list is named': [
        'fillForm: { Toppings: [Egg] }',
        'fillForm: { Available: [Ham] }',
        'expectNoText: Egg, in: { css: "#from" }',
        'expectField: Toppings, value: [Egg]',
      ],
    },
  },
  'A search box whose options navigate': {
    page: `<input role=combobox aria-label=Search aria-controls=list oninput="$('ul').hidden = false">
      <ul id=list role=listbox hidden>
        <li role=option onclick="location.href = 'lamp'"><div>Lamp</div><div>Lighting</div>
        <li role=option onclick="history.pushState(null, '', 'desk'); $('input').value = ''; appendText('Desk page')"><div>Desk</div><div>Office</div>
        <li role=option onclick="$('input').value = ''; $('ul').hidden = true"><div>Rug</div><div>Floor</div></ul>`,
    pages: { lamp: '<h1>Lamp page</h1>' },
    scenarios: {
      'loads another document': ['fillForm: { Search: Lamp }, verify: false', 'expectText: Lamp page'],
      'changes the route': ['fillForm: { Search: Desk }', 'expectText: Desk page'],
      'fails if the option has no effect': ['fillForm: { Search: Rug }  # invalid-value'],
    },
  },
});
