import { createCodeScenarios, EDITOR_BUTTONS, expectModelText } from './editor-scenarios.ts';
import { defineLibraryTests } from './library-tests.ts';

const createPage = (options: string, exposesApi = true) => `<div id=editor style="height: 300px"></div>${EDITOR_BUTTONS}
  <script src=/node_modules/monaco-editor/min/vs/loader.js></script><script>
  require.config({ paths: { vs: '/node_modules/monaco-editor/min/vs' } });
  require(['vs/editor/editor.main'], () => {
    const editor = monaco.editor.create($('#editor'), { value: 'old', language: 'java', quickSuggestions: false, ${options} });
    window.getModelText = () => editor.getValue();
    // A bundled Monaco has no global.
    if (!${exposesApi}) window.monaco = undefined;
  })</script>`;

defineLibraryTests({
  'Monaco with an EditContext and no global API': {
    page: createPage('', false),
    scenarios: createCodeScenarios('code editor'),
  },
  'Monaco with a textarea': {
    page: createPage('editContext: false, ariaLabel: "Source"'),
    scenarios: createCodeScenarios('Source'),
  },
  'Monaco with a textarea, word wrap and no global API': {
    page: createPage('editContext: false, wordWrap: "on", value: "", placeholder: "Type a query"', false),
    scenarios: {
      'is filled by its placeholder': [
        `fillForm: { Type a query: ${'word '.repeat(90)}end }`,
        ...expectModelText(`${'word '.repeat(90)}end`),
      ],
    },
  },
  'A read-only Monaco': {
    page: createPage('readOnly: true'),
    scenarios: {
      fails: ['expectField: code editor, value: old', 'fillForm: { code editor: old }  # not-actionable: is read-only'],
    },
  },
});
