export type Option = { value: string; label: string; disabled?: boolean };
export type Member = { id: number; name: string; plan: string };

const parseOptions = (labels: string): Option[] =>
  labels.split(', ').map((label) => ({ label, value: label.toLowerCase().replaceAll(' ', '-') }));

export const PLANS: Option[] = [
  ...parseOptions('Free, Pro Plus, Pro, Enterprise, Trial'),
  { value: 'legacy', label: 'Legacy', disabled: true },
];
/** Intentional defect: the form lists this plan, but reverts to the previous value when it is selected. */
export const REVERTED_PLAN = 'trial';
export const SKILLS = parseOptions('Design, Engineering, Marketing, Sales, Support');
export const BILLING = parseOptions('Monthly, Yearly');
// The list is long enough to scroll, and some labels are substrings of others ("Niger", "Nigeria").
export const COUNTRIES = parseOptions(
  'Argentina, Australia, Austria, Belgium, Brazil, Canada, Chile, Denmark, Egypt, Equatorial Guinea, Finland, France, ' +
    'Germany, Guinea, India, Ireland, Italy, Japan, Kenya, Mexico, Nigeria, Niger, Norway, Peru, Poland, Portugal, ' +
    'Spain, Sweden, United Kingdom, United States, Uruguay, Vietnam',
);

export const MEMBERS: Member[] = [
  { id: 1, name: 'Ada Lovelace', plan: 'pro' },
  { id: 2, name: 'Alan Turing', plan: 'free' },
  { id: 3, name: 'Grace Hopper', plan: 'enterprise' },
];

export const INITIAL_FORM_VALUES = {
  name: '',
  notes: '',
  plan: 'free',
  country: '',
  skills: [] as string[],
  billing: 'monthly',
  terms: false,
  alerts: true,
  seats: 5,
  start: '',
  phone: '',
};
export type FormValues = typeof INITIAL_FORM_VALUES;

export const NAME_ERROR = 'Enter a name';
export const PHONE_MASK = '(000) 000-0000';

export const getOptionLabel = (options: Option[], value: string): string =>
  options.find((option) => option.value === value)?.label ?? '';
