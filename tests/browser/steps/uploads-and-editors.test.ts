import { definePageTests } from '../../support/page-tests.ts';
import { CSV_FILE, TEXT_FILE } from '../../support/upload-files.ts';

definePageTests({
  'Uploads without a file field': {
    page: `<button onclick="setTimeout(() => input.click(), 30)">Import</button><button onclick="appendText('Deleted')">Delete</button>
      <button onclick="input.onclick = () => false; appendText('Locked')">Lock</button>
      <div ondrop="listFiles(event.dataTransfer)">Drop a report</div><p class=error></p><script>
      const input = Object.assign(document.createElement('input'), { type: 'file', onchange() { listFiles(input); appendText('Upload ' + ++uploadCount); input.value = '' } });
      let uploadCount = 0;
      const listFiles = ({ files: [{ name }] }) => name.endsWith('.csv') ? appendText('Received ' + name) : $('.error').append('Only CSV files');
      ondragover = ondrop = (event) => event.preventDefault()</script><h2>Reports</h2>
      <form action=done><button type=button onclick="this.nextSibling.click()">Send</button><input type=file hidden onchange="form.submit()"></form>`,
    pages: {
      done: 'Uploaded',
      late: `<button onclick="appendText('Clicked')">Report</button><script>
        setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<input aria-label=Report>'), 2500)</script>`,
    },
    scenarios: {
      'a field that renders late takes precedence over a button': [
        'open: ~/late',
        `fillForm: { Report: ${CSV_FILE} }`,
        'expectNoText: Clicked',
      ],
      'a button opens the chooser repeatedly': [
        `fillForm: { Import: ${CSV_FILE} }`,
        'expectText: Received sales.csv',
        `fillForm: { Import: ${CSV_FILE} }`,
        'expectText: Upload 2',
        `fillForm: { Import: [${CSV_FILE}, ${TEXT_FILE}] }  # invalid-value: accepts only one file`,
      ],
      'a canceled click does not reopen the chooser': [
        `fillForm: { Import: ${CSV_FILE} }`,
        'executeAction: Lock',
        `fillForm: { Import: ${CSV_FILE} }, timeout: 600  # invalid-value: opened no file chooser`,
      ],
      'a drop zone receives a drop': [`fillForm: { Drop a report: ${CSV_FILE} }`, 'expectText: Received sales.csv'],
      'an upload may submit its form': [`fillForm: { Send: ${CSV_FILE} }`, 'expectText: Uploaded'],
      'a rejected file fails': [`fillForm: { Import: ${TEXT_FILE} }  # action-failed: Only CSV files`],
      'a value that is no file does not match a button': [
        'fillForm: { Delete: missing.csv }  # locate-failed: an existing file',
      ],
      'a drop that the page only cancels fails': [
        `fillForm: { Reports: ${CSV_FILE} }, timeout: 600  # invalid-value: opened no file chooser`,
      ],
    },
  },
  'Split codes': {
    page: `<fieldset oninput="event.target.value && event.target.nextElementSibling?.focus()"><legend>PIN</legend>
        ${[1, 2, 3, 4].map((index) => `<input maxlength=1 aria-label="Digit ${index}">`).join('')}</fieldset>
      <label>Login code</label><div id=login>${'<input maxlength=1>'.repeat(4)}</div>
      <p>${['Width', 'Height', 'Depth'].map((name) => `<input maxlength=4 placeholder=${name} value=10>`).join('')}</p>
      <p>License key:</p><div>${Array(3).fill('<input maxlength=3>').join('-')}</div><script>
      $('#login').oninput = () => {
        const boxes = [...$('#login').children], code = boxes.map(({ value }) => value).join('');
        if (code.length < 4) return;
        for (const box of boxes) box.value = '';
        if (code !== '0000') appendText('Checked ' + code);
      }</script>`,
    scenarios: {
      'are one field': [
        'fillForm: { PIN: "4829", License key: abc-def-ghi }',
        'fillForm: { Digit 1: 7, Width: "" }',
        'expectField: Height, value: 10',
        'expectField: Digit 1, value: 7',
        'expectField: PIN, value: "7829"',
        'fillForm: { Digit 1: "135" }, verify: false',
        'expectField: PIN, value: "135"',
        'fillForm: { PIN: "12345" }  # invalid-value: holds 4 characters',
      ],
      'reject an incomplete code': [
        'fillForm: { PIN: "482" }  # invalid-value: has 4 inputs, but the value fills only 3',
      ],
      'may be cleared by a submission, but not silently': [
        'fillForm: { Login code: "4829" }',
        'expectText: Checked 4829',
        'fillForm: { Login code: "0000" }  # invalid-value',
      ],
    },
  },
  'One invisible input over drawn boxes': {
    page: `<div style="position: relative; display: flex">${'<div style="width: 40px; height: 40px; border: solid"></div>'.repeat(4)}
      <input aria-label=Code autocomplete=one-time-code style="position: absolute; inset: 0; color: transparent"></div>`,
    scenarios: {
      'rejects an incomplete code': [
        'fillForm: { Code: "4829" }',
        'fillForm: { Code: "48" }, verify: false',
        'fillForm: { Code: "482" }  # invalid-value: has 4 boxes, but the value fills only 3',
      ],
    },
  },
  'A split code beside a countdown': {
    page: `<fieldset><legend>PIN</legend>${'<input maxlength=1>'.repeat(3)}</fieldset><p id=countdown></p><p id=progress></p><script>
      let remainingSeconds = 29;
      setInterval(() => $('#progress').append('.'), 50);
      const renderCountdown = () => ($('#countdown').textContent = 'Resend in ' + remainingSeconds-- + ' s');
      $('fieldset').oninput = ({ target }) => {
        renderCountdown();
        if (!target.nextElementSibling) for (const box of $('fieldset').elements) box.value = '';
      }</script>`,
    scenarios: {
      'is not submitted by a countdown tick': ['fillForm: { PIN: "482" }  # invalid-value: has the value ""'],
    },
  },
  'Editors with their own textarea or no paste listener': {
    page: `<label for=summary>Summary</label><textarea id=summary hidden></textarea>
      <div><textarea class=note-codable hidden></textarea><div contenteditable>old</div></div>
      <div class=cm-editor><div class=cm-content contenteditable><div class=cm-line>old</div></div></div>`,
    scenarios: {
      'are filled': [
        'fillForm: { Summary: Hello, code editor: select 1 }',
        'expectField: code editor, value: select 1',
      ],
    },
  },
  'Line breaks': {
    page: `<div contenteditable=plaintext-only aria-label=Note style="white-space: pre-wrap" onblur="textContent = innerText"></div>
      <div contenteditable aria-label=Title onblur="textContent = innerText"></div>
      <textarea aria-label=Summary onblur="value = value.split(/\\s/).join(' ')"></textarea>`,
    scenarios: {
      'are read where white-space preserves them': ['fillForm: { Note: "a\\nb" }', 'expectField: Note, value: "a\\nb"'],
      'fail when an editor removes them': ['fillForm: { Title: "a\\nb" }  # invalid-value: has the value "a b"'],
      'fail when a textarea removes them': ['fillForm: { Summary: "a\\nb" }  # invalid-value: has the value "a b"'],
    },
  },
  'Editors without a label of their own': {
    page: `<form onsubmit="event.preventDefault(); appendText('Sent ' + frames[0].document.body.innerText)">
      <div class=form-group><label>Body</label><textarea hidden></textarea>
      <div><iframe srcdoc="<body contenteditable aria-label='Rich Text Area'>old"></iframe></div></div><button>Save</button></form>
      <div contenteditable oninput="textContent.startsWith('kept') || (this.textContent = 'kept' + textContent, getSelection().collapse(this, 1))">kept</div>`,
    scenarios: {
      'have the label of the replaced textarea': ['fillForm: { Body: Hello }, submit: true', 'expectText: Sent Hello'],
      'fail when the previous text remains': ['fillForm: { rich text editor: Hello }  # invalid-value: keptHello'],
    },
  },
});
