import { createCodeScenarios, EDITOR_BUTTONS, expectModelText } from './editor-scenarios.ts';
import { defineLibraryTests } from './library-tests.ts';

const createPage = (
  options: string,
  setup = '',
) => `<link rel=stylesheet href=/node_modules/codemirror5/lib/codemirror.css>
  ${['lib/codemirror', 'mode/javascript/javascript', 'addon/edit/closebrackets'].map((path) => `<script src=/node_modules/codemirror5/${path}.js></script>`).join('')}
  <form onsubmit="event.preventDefault(); setTimeout(() => appendText('Sent ' + $('#script').value))">
  <label for=script>Script</label><textarea id=script placeholder="Paste a script">old</textarea><button>Save</button></form>${EDITOR_BUTTONS}
  <script>const editor = CodeMirror.fromTextArea($('#script'), { autoCloseBrackets: true, lineNumbers: true, ${options} });
  const getModelText = () => editor.getValue(); ${setup}</script>`;

defineLibraryTests({
  'CodeMirror 5': {
    page: createPage(''),
    scenarios: {
      ...createCodeScenarios('Script'),
      'updates the textarea': ['fillForm: { Paste a script: run() }, submit: true', 'expectText: Sent run()'],
    },
  },
  'CodeMirror 5 with contenteditable input': {
    page: createPage('inputStyle: "contenteditable"'),
    scenarios: { 'is one field': ['fillForm: { code editor: "a(\\n  b" }', ...expectModelText('a(\n  b')] },
  },
  'A read-only CodeMirror 5': {
    page: createPage('readOnly: true'),
    scenarios: { fails: ['fillForm: { Script: old }  # not-actionable: is read-only'] },
  },
  'A CodeMirror 5 that drops the first line': {
    page: createPage(
      '',
      `editor.on('beforeChange', (_, change) => change.update(null, null, change.text.with(0, '')))`,
    ),
    scenarios: { fails: [`fillForm: { Script: "first${'\\nline'.repeat(200)}" }  # invalid-value`] },
  },
});
