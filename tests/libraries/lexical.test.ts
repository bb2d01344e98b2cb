import { createEditorScenarios, EDITOR_BUTTONS, expectModelText } from './editor-scenarios.ts';
import { defineLibraryTests } from './library-tests.ts';

const createPage = (attributes: string) =>
  `<div id=editor role=textbox style="height: 200px; overflow: auto" ${attributes}></div>${EDITOR_BUTTONS}<script type=module src=/apps/lexical.jsx></script>`;

defineLibraryTests({
  Lexical: {
    page: createPage('contenteditable=true aria-placeholder="Write a comment"'),
    scenarios: {
      ...createEditorScenarios('rich text editor'),
      'is filled by its placeholder': ['fillForm: { Write a comment: "a\\n\\n  b" }', ...expectModelText('a\n\n  b')],
    },
  },
  'A read-only Lexical': {
    page: createPage('contenteditable=false aria-label=Comment'),
    scenarios: {
      fails: ['expectField: Comment, value: old', 'fillForm: { Comment: x }  # not-actionable: is read-only'],
    },
  },
});
