// The scenarios of a form that each component library's test builds with the same labels. The page prints the
// library's model as one `key=value` line per field.

export const expectModel = (line: string): string => `expectText: { exact: "${line}" }`;

/** Fills `label`, then checks the field and the model. */
export const fillAndExpect = (label: string, value: string, modelLine: string): string[] => [
  `fillForm: { ${label}: ${value} }`,
  `expectField: ${label}, value: ${value}`,
  expectModel(modelLine),
];

export const COMPONENT_FORM_SCENARIOS: Record<string, string[]> = {
  'fills text': [
    ...fillAndExpect('Name', 'Ada', 'name=Ada'),
    ...fillAndExpect('Bio', 'Writes code', 'bio=Writes code'),
  ],
  'fills a select': [
    'expectField: Plan, value: ""',
    ...fillAndExpect('Plan', 'Pro', 'plan=Pro'),
    ...fillAndExpect('Plan', 'Team', 'plan=Team'),
    'expectField: Plan, value: Pro  # expectation-failed: "Team"',
  ],
  'fills a multi-select': [
    'expectField: Skills, value: [Design]',
    ...fillAndExpect('Skills', '[Sales, Support]', 'skills=Sales,Support'),
    ...fillAndExpect('Skills', '[]', 'skills='),
  ],
  'fills a checkbox and a switch': [
    ...fillAndExpect('Accept terms', 'true', 'terms=true'),
    ...fillAndExpect('Alerts', 'true', 'alerts=true'),
    ...fillAndExpect('Alerts', 'false', 'alerts=false'),
  ],
  'fills a radio group': fillAndExpect('Size', 'Large', 'size=Large'),
  'fills a slider': fillAndExpect('Seats', '"12"', 'seats=12'),
  'fills a date': fillAndExpect('Start date', '2027-03-15', 'start=2027-03-15'),
  'fills several fields in one step': [
    'fillForm: { Plan: Pro, Skills: [Sales], Size: Large, Start date: 2027-03-15, Accept terms: true, Name: Ada }',
    ...['plan=Pro', 'skills=Sales', 'size=Large', 'start=2027-03-15', 'terms=true', 'name=Ada'].map(expectModel),
  ],
  'reads a field error': [
    'expectField: Email, error: false',
    'fillForm: { Email: ada }',
    'expectField: Email, error: Enter an email address',
    'expectField: Name, error: false',
    'expectField: Email, error: false  # expectation-failed: Enter an email address',
  ],
  'fills a select in a dialog': [
    'executeAction: Invite',
    'assertSuccess: [dialog.opened: Invite a member]',
    'fillForm: { Role: Editor }, in: Invite a member',
    'executeAction: Send',
    'expectNoText: Invite a member',
    expectModel('role=Editor'),
  ],
  'does not reach a field behind a dialog': ['executeAction: Invite', 'fillForm: { Name: Ada }  # not-actionable'],
  'uses a menu': [
    'expectAction: Archive, state: absent',
    'executeAction: More',
    'executeAction: Archive',
    expectModel('command=Archive'),
  ],
  'switches tabs': [
    'expectNoText: No invoices',
    'executeAction: Billing',
    'expectAction: Billing, state: selected',
    'expectText: No invoices',
    'expectAction: Profile, state: selected  # expectation-failed',
  ],
  'observes a toast': ['executeAction: Save', 'assertSuccess: [toast.contains: Member saved]'],
  'fails on an error toast': ['executeAction: Publish  # action-failed: Quota exceeded'],
  'fails on a missing option': ['fillForm: { Plan: Gold }, timeout: 3s  # invalid-value: does not offer "Gold"'],
  'fails on a disabled option': ['fillForm: { Plan: Legacy }, timeout: 3s  # invalid-value: does not offer "Legacy"'],
  'fails if the app discards a selection': ['fillForm: { Region: South }  # invalid-value: "North"'],
  'fails on a disabled select': [
    'expectField: Owner, state: disabled',
    'fillForm: { Owner: Kim }  # not-actionable: is disabled',
  ],
};

export const AUTOCOMPLETE_SCENARIOS: Record<string, string[]> = {
  'fills an autocomplete': [
    ...fillAndExpect('City', 'Porto', 'city=Porto'),
    ...fillAndExpect('City', 'Lisbon', 'city=Lisbon'),
  ],
  'fails on a partial autocomplete option': [
    'fillForm: { City: Lis }, timeout: 3s  # invalid-value: does not offer "Lis"',
  ],
};

/** A script that defines the initial `model` and `formatModel`. */
export const MODEL_SCRIPT = `<script>
  const model = { name: '', bio: '', email: '', plan: null, skills: ['Design'], city: null, terms: false, alerts: false,
    size: 'Small', seats: 5, start: null, role: null, command: '' };
  const formatValue = (value) => (value instanceof Date ? value.toLocaleDateString('sv') : (value ?? ''));
  const formatModel = (values) => Object.entries(values).map(([key, value]) => key + '=' + formatValue(value));
  const printModel = () => ($('#model').innerHTML = formatModel(model).map((line) => '<div>' + line + '</div>').join(''));
</script>`;
