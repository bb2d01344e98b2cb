import { AUTOCOMPLETE_SCENARIOS, COMPONENT_FORM_SCENARIOS, fillAndExpect, MODEL_SCRIPT } from './component-form.ts';
import { defineLibraryTests } from './library-tests.ts';

defineLibraryTests({
  Vuetify: {
    page: `<link rel=stylesheet href=/node_modules/vuetify/dist/vuetify.min.css>${MODEL_SCRIPT}
      <script src=/node_modules/vue/dist/vue.global.prod.js></script><script src=/node_modules/vuetify/dist/vuetify.min.js></script>
      <div id=app><v-app><v-main><v-container><v-form>
        <v-text-field label=Name v-model=model.name></v-text-field>
        <v-text-field label=Email v-model=model.email :rules="[(text) => !text || text.includes('@') || 'Enter an email address']"></v-text-field>
        <v-textarea label=Bio v-model=model.bio auto-grow></v-textarea>
        <v-select label=Plan v-model=model.plan :items="['Free', 'Pro', 'Team', { title: 'Legacy', props: { disabled: true } }]"></v-select>
        <v-select label=Skills v-model=model.skills multiple chips :items="['Design', 'Sales', 'Support']"></v-select>
        <v-select label=Region model-value=North @update:model-value="() => {}" :items="['North', 'South']"></v-select>
        <v-select label=Owner disabled :items="['Kim']"></v-select>
        <v-autocomplete label=City v-model=model.city :items="['Porto Alegre', 'Porto', 'Lisbon']"></v-autocomplete>
        <v-select label=Days v-model=model.days multiple clearable :items="['Mon', 'Tue', 'Wed']"></v-select>
        <v-autocomplete label=Teams v-model=model.teams multiple chips closable-chips variant=outlined :items="['Red', 'Green', 'Blue']"></v-autocomplete>
        <v-select label=Floor v-model=model.floor :items="Array.from({ length: 200 }, (_, index) => 'Floor ' + index)"></v-select>
        <v-combobox label=Title v-model=model.title :items="['Dr', 'Prof']"></v-combobox>
        <v-number-input label=Age v-model=model.age></v-number-input>
        <v-checkbox label="Accept terms" v-model=model.terms></v-checkbox>
        <v-switch label=Alerts v-model=model.alerts></v-switch>
        <v-radio-group label=Size v-model=model.size><v-radio label=Small value=Small></v-radio><v-radio label=Large value=Large></v-radio></v-radio-group>
        <v-slider label=Seats v-model=model.seats :max=20 :step=1></v-slider>
        <v-date-input label="Start date" v-model=model.start></v-date-input>
        <v-btn @click="isSaved = true">Save</v-btn><v-btn @click="hasFailed = true">Publish</v-btn><v-btn @click="isInviting = true">Invite</v-btn>
        <v-menu><template #activator="{ props }"><v-btn v-bind=props>More</v-btn></template>
          <v-list><v-list-item title=Archive @click="model.command = 'Archive'"></v-list-item></v-list></v-menu>
        </v-form>
        <v-dialog v-model=isInviting width=400><v-card title="Invite a member">
          <v-select label=Role v-model=model.role :items="['Viewer', 'Editor']"></v-select><v-btn @click="isInviting = false">Send</v-btn></v-card></v-dialog>
        <v-tabs v-model=tab><v-tab value=profile>Profile</v-tab><v-tab value=billing>Billing</v-tab></v-tabs>
        <v-tabs-window v-model=tab><v-tabs-window-item value=profile>No photo</v-tabs-window-item><v-tabs-window-item value=billing>No invoices</v-tabs-window-item></v-tabs-window>
        <v-snackbar v-model=isSaved>Member saved</v-snackbar><v-snackbar v-model=hasFailed color=error>Quota exceeded</v-snackbar>
        <div v-for="line in formatModel(model)">{{ line }}</div>
      </v-container></v-main></v-app></div>
      <script>
        const data = () => ({ model, tab: 'profile', isSaved: false, hasFailed: false, isInviting: false });
        Vue.createApp({ data, methods: { formatModel } }).use(Vuetify.createVuetify()).mount('#app');
      </script>`,
    scenarios: {
      ...COMPONENT_FORM_SCENARIOS,
      ...AUTOCOMPLETE_SCENARIOS,
      'fills a multi-select without chips': [
        ...fillAndExpect('Days', '[Mon, Tue]', 'days=Mon,Tue'),
        ...fillAndExpect('Days', '[Wed]', 'days=Wed'),
      ],
      'fills a multiple autocomplete': [
        ...fillAndExpect('Teams', '[Red, Blue]', 'teams=Red,Blue'),
        ...fillAndExpect('Teams', '[Blue]', 'teams=Blue'),
      ],
      'fills a select with a virtual list': fillAndExpect('Floor', 'Floor 90', 'floor=Floor 90'),
      'fills a combobox and a number': [
        ...fillAndExpect('Title', 'Prof', 'title=Prof'),
        ...fillAndExpect('Age', '"30"', 'age=30'),
      ],
    },
  },
});
