import { createCodeScenarios, EDITOR_BUTTONS, expectModelText } from './editor-scenarios.ts';
import { defineLibraryTests } from './library-tests.ts';

const createPage = (markup: string, setup: string) =>
  `${markup}${EDITOR_BUTTONS}<script type=module>import '/apps/codemirror.jsx'; ${setup}; window.getModelText = () => view.state.doc.toString()</script>`;

defineLibraryTests({
  'CodeMirror 6': {
    page: createPage('<div id=a></div>', `const view = createEditor($('#a'))`),
    scenarios: createCodeScenarios('code editor'),
  },
  'Several CodeMirror 6 editors': {
    page: createPage(
      `<div id=a></div><textarea hidden aria-label=Query></textarea><div id=b></div><textarea hidden aria-label=Schema></textarea>
      <div id=c></div><div id=d></div>`,
      `createEditor($('#a'), { isReadOnly: true }); const view = createEditor($('#b'));
      createEditor($('#c'), { doc: '', placeholderText: 'Variables' })`,
    ),
    scenarios: {
      'have the labels of their textareas': ['fillForm: { Schema: type A }', ...expectModelText('type A')],
      'keep their placeholder as a name': [
        'expectField: Variables, value: ""',
        'fillForm: { Variables: "{}" }',
        'expectField: Variables, value: "{}"',
      ],
      'leave the default name to the unlabelled one': ['expectField: code editor, value: ""'],
      'fail when read-only': ['fillForm: { Query: x }  # not-actionable: is read-only'],
    },
  },
});
