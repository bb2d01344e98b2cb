import {
  AUTOCOMPLETE_SCENARIOS,
  COMPONENT_FORM_SCENARIOS,
  expectModel,
  fillAndExpect,
  MODEL_SCRIPT,
} from './component-form.ts';
import { defineLibraryTests } from './library-tests.ts';

const renderOptions = (...labels: string[]): string =>
  labels.map((label) => `<el-option value="${label}"></el-option>`).join('');

defineLibraryTests({
  'Element Plus': {
    page: `<link rel=stylesheet href=/node_modules/element-plus/dist/index.css>${MODEL_SCRIPT}
      <script src=/node_modules/vue/dist/vue.global.prod.js></script><script src=/node_modules/element-plus/dist/index.full.min.js></script>
      <div id=app><el-form :model=model label-width=120px>
        <el-form-item label=Name><el-input v-model=model.name></el-input></el-form-item>
        <el-form-item label=Email prop=email :rules="{ type: 'email', message: 'Enter an email address', trigger: 'blur' }"><el-input v-model=model.email></el-input></el-form-item>
        <el-form-item label=Bio><el-input type=textarea v-model=model.bio></el-input></el-form-item>
        <el-form-item label=Plan><el-select v-model=model.plan>${renderOptions('Free', 'Pro', 'Team')}<el-option value=Legacy disabled></el-option></el-select></el-form-item>
        <el-form-item label=Skills><el-select v-model=model.skills multiple>${renderOptions('Design', 'Sales', 'Support')}</el-select></el-form-item>
        <el-form-item label=Region><el-select model-value=North>${renderOptions('North', 'South')}</el-select></el-form-item>
        <el-form-item label=Owner><el-select disabled>${renderOptions('Kim')}</el-select></el-form-item>
        <el-form-item label=City><el-select v-model=model.city filterable>${renderOptions('Porto Alegre', 'Porto', 'Lisbon')}</el-select></el-form-item>
        <el-form-item label=Street><el-autocomplete v-model=street :fetch-suggestions="(text, resolve) => resolve([{ value: 'Main Street' }])"
          @select="model.street = $event.value"></el-autocomplete></el-form-item>
        <el-form-item><el-checkbox v-model=model.terms>Accept terms</el-checkbox></el-form-item>
        <el-form-item label=Alerts><el-switch v-model=model.alerts></el-switch></el-form-item>
        <el-form-item label=Size><el-radio-group v-model=model.size><el-radio value=Small>Small</el-radio><el-radio value=Large>Large</el-radio></el-radio-group></el-form-item>
        <el-form-item label=Days><el-checkbox-group v-model=model.days><el-checkbox value=Mon>Mon</el-checkbox><el-checkbox value=Tue>Tue</el-checkbox></el-checkbox-group></el-form-item>
        <el-form-item label=Seats><el-slider v-model=model.seats :max=20></el-slider></el-form-item>
        <el-form-item label=Teams><el-select v-model=model.teams multiple filterable collapse-tags>${renderOptions('Red', 'Green', 'Blue')}</el-select></el-form-item>
        <el-form-item label=Floor><el-select-v2 v-model=model.floor :options="Array.from({ length: 200 }, (_, value) => ({ value, label: 'Floor ' + value }))"></el-select-v2></el-form-item>
        <el-form-item label=Period><el-radio-group v-model=model.period><el-radio-button value=Week>Week</el-radio-button><el-radio-button value=Year>Year</el-radio-button></el-radio-group></el-form-item>
        <el-form-item label="End date"><el-date-picker v-model=model.end :editable=false format=DD/MM/YYYY></el-date-picker></el-form-item>
        <el-form-item label=Manager><el-select v-model=model.manager clearable>${renderOptions('Kim', 'Lee')}</el-select></el-form-item>
        <el-form-item label=Age><el-input-number v-model=model.age></el-input-number></el-form-item>
        <el-form-item label="Start date"><el-date-picker v-model=model.start></el-date-picker></el-form-item>
        <el-button @click="$message.success('Member saved')">Save</el-button><el-button @click="$message.error('Quota exceeded')">Publish</el-button>
        <el-button @click="isInviting = true">Invite</el-button>
        <el-dropdown trigger=click @command="model.command = $event"><el-button>More</el-button>
          <template #dropdown><el-dropdown-menu><el-dropdown-item command=Archive>Archive</el-dropdown-item></el-dropdown-menu></template></el-dropdown>
        </el-form>
        <el-dialog v-model=isInviting title="Invite a member">
          <el-form><el-form-item label=Role><el-select v-model=model.role>${renderOptions('Viewer', 'Editor')}</el-select></el-form-item></el-form>
          <el-button @click="isInviting = false">Send</el-button></el-dialog>
        <el-tabs><el-tab-pane label=Profile>No photo</el-tab-pane><el-tab-pane label=Billing>No invoices</el-tab-pane></el-tabs>
        <div v-for="line in formatModel(model)">{{ line }}</div>
      </div>
      <script>
        const data = () => ({ model: { ...model, days: [] }, street: '', isInviting: false });
        Vue.createApp({ data, methods: { formatModel } }).use(ElementPlus).mount('#app');
      </script>`,
    scenarios: {
      ...COMPONENT_FORM_SCENARIOS,
      ...AUTOCOMPLETE_SCENARIOS,
      'fills a multi-select with collapsed tags': [
        'fillForm: { Teams: [Red, Blue] }',
        expectModel('teams=Red,Blue'),
        'expectField: Teams, value: [Red]  # expectation-failed',
      ],
      'fills a select with a virtual list': fillAndExpect('Floor', 'Floor 90', 'floor=90'),
      'fills segmented radio buttons': fillAndExpect('Period', 'Year', 'period=Year'),
      'fills a read-only date through its calendar': fillAndExpect('End date', '2027-03-04', 'end=2027-03-04'),
      'clears a select': [
        ...fillAndExpect('Manager', 'Lee', 'manager=Lee'),
        ...fillAndExpect('Manager', '""', 'manager='),
      ],
      'fills a suggestion input': fillAndExpect('Street', 'Main Street', 'street=Main Street'),
      'fills a checkbox group and a number': [
        ...fillAndExpect('Days', '[Tue]', 'days=Tue'),
        ...fillAndExpect('Age', '"30"', 'age=30'),
      ],
    },
  },
});
