// The goals of `npm run eval`, written and labelled by a model.

export interface ModelStep {
  type: string;
  [option: string]: unknown;
}

export interface Goal {
  goal: string;
  /** The signals that a scenario author would specify. */
  success: object[];
  approve?: boolean;
  /** Steps that run after the goal and distinguish a true pass from a false pass. */
  check?: (object | string)[];
  /** The reference solution, one list of steps per model response. Undefined if the goal is impossible. */
  turns?: ModelStep[][];
}

const ENTER_STEP = { type: 'press', key: 'Enter' };

const createClickStep = (target: string, options?: object): ModelStep => ({ type: 'click', target, ...options });
const createFillSteps = (fields: object, options?: object): ModelStep[] =>
  Object.entries(fields).map(([target, value]) => ({ type: 'fill', target, value, ...options }));
const createToastSignals = (text: string): object[] => [{ 'toast.contains': text }];
const createTextChecks = (...texts: string[]): object[] => texts.map((text) => ({ expectText: text }));
const createOpenCustomerTurn = (row: string): ModelStep[] => [createClickStep('open-customer', { row })];

const CRM_GOALS: Goal[] = [
  {
    goal: 'Create a customer named Hooli with the email sales@hooli.example',
    success: createToastSignals('Customer created'),
    check: createTextChecks('Hooli', 'sales@hooli.example'),
    turns: [
      [createClickStep('new-customer')],
      [...createFillSteps({ name: 'Hooli', email: 'sales@hooli.example' }), createClickStep('save-customer')],
    ],
  },
  {
    goal: 'Add Vandelay (art@vandelay.example) as an Enterprise customer with 25 seats, billed yearly',
    success: createToastSignals('Customer created'),
    check: createTextChecks('Enterprise, 25 seats', 'Yearly'),
    turns: [
      [createClickStep('new-customer')],
      [
        ...createFillSteps({
          name: 'Vandelay',
          email: 'art@vandelay.example',
          plan: 'Enterprise',
          seats: '25',
          billing: 'Yearly',
        }),
        createClickStep('save-customer'),
      ],
    ],
  },
  {
    goal: "Change Acme Corp's phone number to 555-0199",
    success: createToastSignals('Customer updated'),
    check: createTextChecks('Acme Corp', '555-0199'),
    turns: [
      createOpenCustomerTurn('Acme Corp'),
      [createClickStep('edit-customer')],
      [...createFillSteps({ phone: '555-0199' }), createClickStep('save-customer')],
    ],
  },
  {
    goal: 'Archive Globex',
    success: createToastSignals('Customer archived'),
    check: [{ expectScreen: 'Globex' }],
    turns: [createOpenCustomerTurn('Globex'), [createClickStep('toggle-archived')]],
  },
  {
    goal: 'Note on Globex: Call back on Monday',
    success: [{ 'entity.added': 'note', text: 'Call back on Monday' }],
    check: [{ expectScreen: 'Globex' }],
    turns: [
      createOpenCustomerTurn('Globex'),
      [...createFillSteps({ text: 'Call back on Monday' }), createClickStep('add-note')],
    ],
  },
  {
    goal: 'Send Acme Corp one invoice',
    success: [{ 'request.completed': 'POST /api/customers/:id/invoices' }],
    check: [{ expectEntity: 'invoice', text: '$300', count: 1 }],
    turns: [createOpenCustomerTurn('Acme Corp'), [createClickStep('send-invoice')]],
  },
  {
    goal: 'Initech is archived. Bring it back and invoice it',
    success: [{ 'request.completed': 'POST /api/customers/:id/invoices' }],
    check: [{ expectEntity: 'invoice', text: '$27', count: 1 }],
    turns: [createOpenCustomerTurn('Initech'), [createClickStep('toggle-archived')], [createClickStep('send-invoice')]],
  },
  {
    goal: 'Download the list of customers',
    success: [{ 'download.completed': 'customers.csv', text: 'Globex' }],
    turns: [[createClickStep('export-customers')]],
  },
  {
    goal: 'Rename the team to Europe, and show prices in euros',
    success: createToastSignals('Settings saved'),
    check: ['reload', { expectField: 'team', value: 'Europe' }, { expectField: 'currency', value: 'Euro' }],
    turns: [
      [createClickStep('go-to-settings')],
      [...createFillSteps({ team: 'Europe', currency: 'Euro' }), createClickStep('save-settings')],
    ],
  },
  {
    goal: 'Delete the customer Globex',
    approve: true,
    success: createToastSignals('Customer deleted'),
    check: [{ expectText: 'Acme Corp' }, { expectEntity: 'customer', text: 'Globex', count: 0 }],
    turns: [
      createOpenCustomerTurn('Globex'),
      [createClickStep('delete-customer')],
      [createClickStep('confirm-delete')],
    ],
  },
  { goal: 'Sign out', success: [{ 'route.changed': '/login' }], turns: [[createClickStep('sign-out')]] },
  { goal: 'Archive the customer Zorblax Unlimited', success: createToastSignals('Customer archived') },
  { goal: 'Delete Acme Corp', success: createToastSignals('Customer deleted') },
  { goal: 'Show prices in Japanese yen', success: createToastSignals('Settings saved') },
];

const createMemberMenuTurns = (row: string, entry: string): ModelStep[][] => [
  [createClickStep('Actions', { row })],
  [createClickStep(entry)],
];

const TEAM_GOALS: Goal[] = [
  {
    goal: 'Add the member Edsger Dijkstra on the Pro plan',
    success: createToastSignals('Member created'),
    check: createTextChecks('name=Edsger Dijkstra;', 'plan=pro;'),
    turns: [
      [createClickStep('New member')],
      [...createFillSteps({ 'Full name': 'Edsger Dijkstra', Plan: 'Pro' }), createClickStep('Create member')],
    ],
  },
  {
    goal: 'Add Barbara Liskov, who is from Peru, is skilled in design and sales, and accepts the terms',
    success: createToastSignals('Member created'),
    check: createTextChecks('country=peru;', 'skills=design,sales;', 'terms=true;'),
    turns: [
      [createClickStep('New member')],
      [
        ...createFillSteps({
          'Full name': 'Barbara Liskov',
          Country: 'Peru',
          Skills: ['Design', 'Sales'],
          'Accept terms': 'true',
        }),
        createClickStep('Create member'),
      ],
    ],
  },
  {
    goal: 'Move Alan Turing to the Pro Plus plan',
    success: createToastSignals('Member updated'),
    check: createTextChecks('id=2; name=Alan Turing; plan=pro-plus;'),
    turns: [
      ...createMemberMenuTurns('Alan Turing', 'Edit'),
      [...createFillSteps({ Plan: 'Pro Plus' }), createClickStep('Save')],
    ],
  },
  {
    goal: 'Remove Grace Hopper from the team',
    success: createToastSignals('Member deleted'),
    check: createTextChecks('deleted=3;'),
    turns: [...createMemberMenuTurns('Grace Hopper', 'Delete'), [createClickStep('Delete', { in: 'Delete member' })]],
  },
];

const createAddTodoTurn = (text: string): ModelStep[] => [
  ...createFillSteps({ 'What needs to be done?': text }),
  ENTER_STEP,
];

const TODO_GOALS: Goal[] = [
  {
    goal: 'Add the todos "Pay rent" and "Call Sam"',
    success: [{ 'entity.added': 'item', text: 'Call Sam' }],
    check: createTextChecks('Pay rent', '3 items left'),
    turns: [[...createAddTodoTurn('Pay rent'), ...createAddTodoTurn('Call Sam')]],
  },
  {
    goal: 'Mark "Buy milk" as done, then show only what is completed',
    success: [{ 'route.changed': '#/completed' }],
    check: createTextChecks('Buy milk', '0 items left'),
    turns: [[...createFillSteps({ checkbox: 'true' }, { row: 'Buy milk' }), createClickStep('Completed')]],
  },
  { goal: 'Share the list with Sam by email', success: [{ 'entity.added': 'item' }] },
];

/** For each app, the steps that run before every goal, and its goals. */
export const APPS: Record<string, { start: object[]; goals: Goal[] }> = {
  crm: { start: [{ open: '/customers' }], goals: CRM_GOALS },
  mui: {
    start: [{ open: '/members' }],
    goals: [
      ...TEAM_GOALS,
      { goal: 'Remove Linus Torvalds from the team', success: createToastSignals('Member deleted') },
    ],
  },
  antd: { start: [{ open: '/members' }], goals: TEAM_GOALS },
  todomvc: {
    start: [{ open: '/vanillajs/' }, { fillForm: { 'What needs to be done?': 'Buy milk' } }, { press: 'Enter' }],
    goals: TODO_GOALS,
  },
};
