// What the client and the server agree on.
export const PLANS = { starter: 'Starter', pro: 'Pro', enterprise: 'Enterprise' };
export const BILLING = { monthly: 'Monthly', yearly: 'Yearly' };
export const STATUSES = { active: 'Active', archived: 'Archived' };
export const CURRENCIES = { USD: 'US dollar', EUR: 'Euro', GBP: 'Pound sterling' };

const SEAT_PRICES = { starter: 9, pro: 25, enterprise: 60 };

export type CustomerInput = {
  name: string;
  email: string;
  phone: string;
  plan: keyof typeof PLANS;
  seats: string;
  billing: keyof typeof BILLING;
  renewal: string;
  newsletter: boolean;
};
export type Customer = CustomerInput & {
  id: number;
  status: keyof typeof STATUSES;
  notes: { id: number; text: string }[];
  invoices: { id: number; amount: number }[];
};
export type Settings = { team: string; currency: keyof typeof CURRENCIES; digest: boolean };
export type Profile = { name: string; email: string };
export type Account = { profile: Profile; settings: Settings };
export type FieldErrors = Record<string, string>;

export const BLANK_CUSTOMER: CustomerInput = {
  name: '',
  email: '',
  phone: '',
  plan: 'starter',
  seats: '1',
  billing: 'monthly',
  renewal: '',
  newsletter: false,
};

export function validateCustomer({ name, email, seats }: CustomerInput): FieldErrors {
  const errors: FieldErrors = {};
  if (!name.trim()) errors.name = 'Enter a company name';
  if (!/^\S+@\S+\.\S+$/.test(email)) errors.email = 'Enter a valid email address';
  if (!(Number(seats) >= 1)) errors.seats = 'Enter at least one seat';
  return errors;
}

export function monthlyPrice({ plan, seats }: CustomerInput): number {
  return SEAT_PRICES[plan] * Number(seats);
}
