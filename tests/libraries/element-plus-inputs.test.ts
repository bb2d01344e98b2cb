import { CSV_FILE, TEXT_FILE } from '../support/upload-files.ts';
import { defineLibraryTests } from './library-tests.ts';

const createPage = (template: string) => `<link rel=stylesheet href=/node_modules/element-plus/dist/index.css>
  <script src=/node_modules/vue/dist/vue.global.prod.js></script><script src=/node_modules/element-plus/dist/index.full.min.js></script>
  <div id=app></div><script>Vue.createApp({
    data: () => ({ files: [], code: '' }),
    methods: { checkFile: ({ name }) => name.endsWith('.csv') || !ElementPlus.ElMessage.error('Only CSV files') },
    template: \`${template}<p>Model: [{{ code }}{{ files.map(({ name, status }) => name + ' ' + status).join() }}]</p>\`,
  }).use(ElementPlus).mount('#app')</script>`;

defineLibraryTests({
  'Element Plus uploads': {
    page: createPage(`<el-form><el-form-item label=Report><el-upload action=/api/files v-model:file-list=files :before-upload=checkFile><el-button>Select a file</el-button></el-upload></el-form-item></el-form>
      <el-upload action=/api/files drag multiple v-model:file-list=files><div>Drop files here or <em>click to upload</em></div></el-upload>
      <el-upload disabled><el-button>Replace</el-button></el-upload>`),
    scenarios: {
      'by a button': [`fillForm: { Select a file: ${CSV_FILE} }`, 'expectText: "Model: [sales.csv success]"'],
      'by the label of the form item': [
        `fillForm: { Report: ${CSV_FILE} }`,
        'expectText: "Model: [sales.csv success]"',
      ],
      'by a drop zone': [
        `fillForm: { Drop files here or click to upload: [${CSV_FILE}, ${TEXT_FILE}] }`,
        'expectText: "Model: [sales.csv success,notes.txt success]"',
      ],
      'a rejected file fails': [`fillForm: { Select a file: ${TEXT_FILE} }  # action-failed: Only CSV files`],
      'a disabled upload fails': [`fillForm: { Replace: ${CSV_FILE} }  # not-actionable: is disabled`],
    },
  },
  'Element Plus OTP input': {
    page: createPage('<el-form><el-form-item label=Code><el-input-otp v-model=code /></el-form-item></el-form>'),
    scenarios: {
      'is filled and replaced': [
        'fillForm: { Code: "482913" }',
        'expectText: "Model: [482913]"',
        'fillForm: { Code: "135790" }',
        'expectField: Code, value: "135790"',
        'expectText: "Model: [135790]"',
      ],
      'fails for a long code': ['fillForm: { Code: "4829137" }  # invalid-value: holds 6 characters'],
    },
  },
});
