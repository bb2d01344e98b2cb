import { definePageTests } from '../../support/page-tests.ts';

definePageTests({
  'Fields without an associated label': {
    page: `<fieldset><legend>Customer:</legend><input name=a></fieldset>
      <fieldset><legend>Address</legend><input><input></fieldset>
      <table><tr><th>Product<th>Quantity<th>Gift
        <tr><td>Lamp<td><input name=b><td><input type=checkbox><tr><td>Desk<td><input name=c><td><input type=checkbox name=d></table>
      <table><tr><td>City:<td><input name=e><tr><th>Size<td><input type=radio name=f value=1> Small <input type=radio name=f value=2> Large</table>
      <dl><dt>Country<dd><select name=g><option>Peru<option>Chile</select></dl>
      <div><div>Price *</div><div><span>$</span><input name=h></div></div>
      <p><label>Nickname</label><input name=i> Code: <input name=j>
      <p><input type=checkbox name=k> News <input type=checkbox name=l> Offers
      <p><label>Left</label><input type=checkbox name=m><label>Right</label><input type=checkbox name=n>
      <p>Phone: <input><input>
      <p>Show <input> entries
      <div><div>Notes</div><input aria-label=Remarks></div>
      <div><div>Email</div><input></div><label>Email <input name=o></label>`,
    scenarios: {
      'are named by a legend, a column header or adjacent text': [
        'fillForm: { Customer: A, City: E, Size: Large, Country: Chile, Price: H, Nickname: I, Code: J, Offers: true, Left: true, Email: O }',
        'fillForm: { Quantity: "3", Gift: true }, in: { text: Desk }',
        ...Object.entries({
          a: 'A',
          b: '',
          c: 3,
          d: true,
          e: 'E',
          f: 2,
          g: 'Chile',
          h: 'H',
          i: 'I',
          j: 'J',
          k: false,
          l: true,
          m: true,
          n: false,
          o: 'O',
        }).map(([name, value]) => `expectField: ${name}, value: "${value}"`),
        'expectField: Quantity, in: { text: Desk }, value: "3"',
        ...['Address', 'Phone', 'Show', 'Notes'].map((name) => `expectField: ${name}, state: absent`),
      ],
      'are not named by text without label markup': ['fillForm: { Notes: x }  # locate-failed: after it is "Remarks"'],
      'are ambiguous in a column of several rows': ['fillForm: { Quantity: "3" }  # ambiguous-target'],
    },
  },
  'Fields whose label is not displayed': {
    page: `<select aria-label="Filter by category"><option>All categories<option>Travel</select>
      <fieldset><legend>Reply <span hidden>Edit</span></legend><textarea aria-label=Comment role=combobox></textarea><label><input type=checkbox> Private</label></fieldset>
      <table><tr><td><input type=checkbox aria-label="Select Lamp"><td>Lamp</table>
      <div><label>Body</label><div><div><select aria-label=Style><option>Plain</select><button>B</button><button>I</button><button>U</button></div><div contenteditable id=e></div></div></div>
      <p><b>Owner:</b> Kim</p><p>The <b>Owner</b> was changed</p>
      <section><h2>Summary</h2><textarea name=s></textarea></section>`,
    scenarios: {
      'are named by what the screen shows': [
        'fillForm: { All categories: Travel, Reply: Thanks, Summary: Short, Body: Long }',
        'fillForm: { checkbox: true }, in: { text: Lamp }',
        'expectField: Filter by category, value: Travel',
        'expectField: Comment, value: Thanks',
        'expectField: s, value: Short',
        'expectField: Owner, value: Kim',
        'expectField: e, value: Long',
        'expectField: Select Lamp, value: true',
      ],
    },
  },
  'A search box with suggestions': {
    page: `<form onsubmit="appendText('Results for ' + $('input').value); return false"><label>Query (optional) <input type=search placeholder=Search role=combobox aria-controls=list></label></form>
      <ul id=list role=listbox><li role=option>lamp shade</ul>`,
    scenarios: {
      'takes any text that is submitted': [
        'fillForm: { Query (optional): desk }, submit: true',
        'expectText: Results for desk',
      ],
      'otherwise needs an option': ['fillForm: { Query: desk }, timeout: 1s  # invalid-value: does not offer'],
    },
  },
  'A date picker that only its pattern identifies': {
    page: `<label>Deadline <input role=combobox aria-haspopup=dialog pattern="\\d{2}/\\d{2}/\\d{4}" onblur="$('dialog').close()"></label><dialog style="top: 50px"></dialog>
      <script>$('input').oninput = ({ target: { value } }) => {
        const [month, day, year] = value.split('/');
        $('dialog').open = true;
        $('dialog').innerHTML = Array.from({ length: 28 }, (_, index) => String(index + 1).padStart(2, 0))
          .map((number) => '<button data-date="' + [year, month, number].join('-') + '" aria-selected=' + (number === day) + '>' + number + '</button>').join('');
      }</script>`,
    scenarios: {
      "is typed in the page's locale": [
        'fillForm: { Deadline: 2027-03-04 }',
        'expectField: Deadline, value: 03/04/2027',
      ],
    },
  },
  'A combobox that displays a caption': {
    page: `<div><div role=combobox tabindex=0 aria-expanded=false><b>Milestone</b>
        <div role=listbox hidden><div role=option>Alpha</div><div role=option>Beta</div></div></div><p id=value>None</p></div>
      <script>
        $('[role=combobox]').onclick = ({ target, currentTarget }) => {
          if (target.textContent === 'Alpha') $('#value').textContent = 'Alpha';
          currentTarget.ariaExpanded = !$('[role=listbox]').toggleAttribute('hidden');
        };
      </script>`,
    scenarios: {
      'has the value that is displayed beside it': [
        'expectField: Milestone, value: ""',
        'fillForm: { Milestone: Alpha }',
        'expectField: Milestone, value: Alpha',
        'fillForm: { Milestone: Beta }  # invalid-value',
      ],
    },
  },
});
