import { createEditorScenarios, EDITOR_BUTTONS } from './editor-scenarios.ts';
import { defineLibraryTests } from './library-tests.ts';

const createPage = (markup: string, options = '') => `<script src=/node_modules/tinymce/tinymce.min.js></script>
  <form onsubmit="event.preventDefault(); setTimeout(() => appendText('Sent ' + [...new FormData(this).values()].join()))">${markup}<button>Save</button></form>${EDITOR_BUTTONS}
  <script>tinymce.init({ selector: '.editor', license_key: 'gpl', height: 250, ${options} });
  const getModelText = () => tinymce.get(0).getContent({ format: 'text' }).replaceAll('\\n\\n', '\\n').trim()</script>`;

defineLibraryTests({
  'TinyMCE in a frame': {
    page: createPage('<label for=body>Body</label><textarea class=editor id=body name=body>old</textarea>'),
    scenarios: {
      ...createEditorScenarios('Body'),
      'submits the form of its textarea': ['fillForm: { Body: Hello }, submit: true', 'expectText: Sent <p>Hello</p>'],
    },
  },
  'Two TinyMCE editors without labels': {
    page: createPage(
      '<textarea class=editor name=a placeholder="Write a summary"></textarea><textarea class=editor name=b></textarea>',
    ),
    scenarios: {
      'are filled by placeholder and by the default name': [
        'fillForm: { Write a summary: One }',
        'fillForm: { rich text editor: Two }, nth: 2',
        'expectField: Write a summary, value: One',
        'executeAction: Save',
        'expectText: "Sent <p>One</p>,<p>Two</p>"',
      ],
    },
  },
  'Inline TinyMCE': {
    page: createPage('<div class=editor style="margin-top: 120px">old</div>', 'inline: true'),
    scenarios: createEditorScenarios('rich text editor'),
  },
  'A read-only TinyMCE': {
    page: createPage('<label for=body>Body</label><textarea class=editor id=body>old</textarea>', 'readonly: true'),
    scenarios: { fails: ['expectField: Body, value: old', 'fillForm: { Body: x }  # not-actionable: is read-only'] },
  },
});
