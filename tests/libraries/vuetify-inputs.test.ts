import { CSV_FILE, TEXT_FILE } from '../support/upload-files.ts';
import { defineLibraryTests } from './library-tests.ts';

const createPage = (template: string) => `<link rel=stylesheet href=/node_modules/vuetify/dist/vuetify-labs.min.css>
  <script src=/node_modules/vue/dist/vue.global.prod.js></script><script src=/node_modules/vuetify/dist/vuetify-labs.js></script>
  <div id=app></div><script>Vue.createApp({
    data: () => ({ file: null, files: [], code: '', message: '' }),
    template: \`<v-app>${template}<p>Model: [{{ code }}{{ file?.name }}{{ files.map(({ name }) => name).join() }}]</p><p>{{ message }}</p></v-app>\`,
  }).use(Vuetify.createVuetify()).mount('#app')</script>`;

defineLibraryTests({
  'Vuetify uploads': {
    page: createPage(`<div><v-file-input label=Report v-model=file :rules="[(file) => !file?.name?.endsWith('.txt') || 'Only CSV files']" /></div>
      <v-text-field label=Title /><v-file-upload title="Drag files here" multiple v-model=files />`),
    scenarios: {
      'a file input is filled by its label': [
        `fillForm: { Report: ${CSV_FILE} }`,
        'expectText: "Model: [sales.csv]"',
        'expectField: Report, value: sales.csv',
      ],
      'a rejected file fails': [`fillForm: { Report: ${TEXT_FILE} }  # action-failed: Only CSV files`],
      'a rejection can be expected': [
        `fillForm: { Report: ${TEXT_FILE} }`,
        'expectField: Report, error: Only CSV files',
      ],
      'a drop zone is filled by its title': [
        `fillForm: { Drag files here: [${CSV_FILE}, ${TEXT_FILE}] }`,
        'expectText: "Model: [sales.csv,notes.txt]"',
      ],
    },
  },
  'Vuetify OTP input': {
    page: createPage(
      `<v-otp-input label=Code v-model=code @finish="code === '000000' && (code = '', message += 'Wrong code')" />`,
    ),
    scenarios: {
      'is filled, replaced and cleared': [
        'fillForm: { Code: "482913" }',
        'expectText: "Model: [482913]"',
        'fillForm: { Code: "135" }, verify: false',
        'expectField: Code, value: "135"',
        'fillForm: { Code: "" }',
        'expectText: "Model: []"',
      ],
      'submits once': ['fillForm: { Code: "000000" }', 'expectText: Wrong code'],
      'fails for a long code': ['fillForm: { Code: "4829137" }  # invalid-value'],
      'fails for letters': ['fillForm: { Code: abcdef }  # invalid-value'],
    },
  },
});
