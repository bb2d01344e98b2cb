import { createEditorScenarios, EDITOR_BUTTONS, expectModelText } from './editor-scenarios.ts';
import { defineLibraryTests } from './library-tests.ts';

const createPage = (
  markup: string,
  options: string,
  setup = '',
) => `<link rel=stylesheet href=/node_modules/quill/dist/quill.snow.css>
  <script src=/node_modules/quill/dist/quill.js></script>${markup}<div id=editor style="height: 200px"><p>old</p></div>${EDITOR_BUTTONS}
  <script>const quill = new Quill('#editor', { theme: 'snow', ${options} }); const getModelText = () => quill.getText().slice(0, -1); ${setup}</script>`;

defineLibraryTests({
  Quill: {
    page: createPage('', 'placeholder: "Write a note"'),
    scenarios: {
      ...createEditorScenarios('rich text editor'),
      'keeps blank lines and list markers': [
        'fillForm: { Write a note: "1. a\\n\\n- b" }',
        ...expectModelText('1. a\n\n- b'),
      ],
    },
  },
  'Quill with a textarea and a length limit': {
    page: createPage(
      '<label for=bio>Biography</label><textarea id=bio hidden></textarea>',
      '',
      `quill.on('text-change', () => quill.getLength() > 9 && quill.deleteText(8, 99))`,
    ),
    scenarios: {
      'has the label of the textarea': ['fillForm: { Biography: Short }', ...expectModelText('Short')],
      'fails when it truncates the value': ['fillForm: { Biography: Much too long }  # invalid-value'],
    },
  },
  'A read-only Quill': {
    page: createPage('', 'placeholder: "Write a note", readOnly: true'),
    scenarios: { fails: ['fillForm: { Write a note: x }  # not-actionable: is read-only'] },
  },
});
