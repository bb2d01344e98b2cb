import { defineLibraryTests } from './library-tests.ts';

const createTablePage = (libraryHtml: string, template: string, plugin: string): string => `
  <script src=/node_modules/vue/dist/vue.global.prod.js></script>${libraryHtml}<p></p><div id=app>${template}</div>
  <script>
    const rows = Array.from({ length: 150 }, (_, index) => ({ id: index, invoice: 'INV-' + (index + 1), status: index === 141 ? 'Overdue' : 'Paid' }));
    const send = ({ invoice }) => $('p').append('Sent ' + invoice + '. ');
    const columns = [
      { key: 'invoice', dataKey: 'invoice', title: 'Invoice', width: 200, fixed: true },
      { key: 'status', dataKey: 'status', title: 'Status', width: 300 },
      { key: 'actions', title: 'Actions', width: 300, cellRenderer: ({ rowData }) => Vue.h('button', { onClick: () => send(rowData) }, 'Send') },
    ];
    Vue.createApp({ setup: () => ({ rows, columns, send }) }).use(${plugin}).mount('#app');
  </script>`;

const scenarios = {
  'acts in an unrendered row': ['executeAction: Send, in: { text: INV-120 }', 'expectText: Sent INV-120'],
  'counts all rows': ['expectEntity: row, count: 150'],
  'an unrendered row is not absent': ['expectNoText: Overdue, timeout: 3000 # expectation-failed: to be absent'],
};

defineLibraryTests({
  'Element Plus table-v2': {
    page: createTablePage(
      '<link rel=stylesheet href=/node_modules/element-plus/dist/index.css><script src=/node_modules/element-plus/dist/index.full.min.js></script>',
      '<el-table-v2 :columns=columns :data=rows :width=700 :height=500 fixed></el-table-v2>',
      'ElementPlus',
    ),
    scenarios,
  },
  'Vuetify virtual table': {
    page: createTablePage(
      '<link rel=stylesheet href=/node_modules/vuetify/dist/vuetify.min.css><script src=/node_modules/vuetify/dist/vuetify.min.js></script>',
      `<v-app><v-data-table-virtual :headers=columns :items=rows height=500 fixed-header>
        <template v-slot:item.actions="{ item }"><button @click="send(item)">Send</button></template></v-data-table-virtual></v-app>`,
      'Vuetify.createVuetify()',
    ),
    scenarios,
  },
});
