import { BLANK_CUSTOMER, type Customer, type Settings } from '../model';

export type Workspace = { customers: Customer[]; settings: Settings; nextId: number };

/** The customers that every seed has, and that scenarios may therefore name. */
const REGULARS: Partial<Customer>[] = [
  { name: 'Acme Corp', plan: 'pro', seats: '12', phone: '555-0101', renewal: '2030-03-01', newsletter: true },
  { name: 'Globex', plan: 'enterprise', seats: '40', billing: 'yearly', renewal: '2030-07-15' },
  { name: 'Initech', plan: 'starter', seats: '3', status: 'archived' },
];
const PLACES = ['Harbor', 'Juniper', 'Lumen', 'Maple', 'Orchard', 'Pinecrest', 'Quarry', 'Redwood', 'Summit', 'Willow'];
const TRADES = ['Bakery', 'Freight', 'Labs', 'Media', 'Optics', 'Robotics', 'Studio'];

function others(seed: number): Partial<Customer>[] {
  return Array.from({ length: 4 + (seed % 4) }, (_, index) => ({
    name: `${PLACES[(seed * 3 + index) % PLACES.length]} ${TRADES[(seed + index * 2) % TRADES.length]}`,
    plan: (seed + index) % 2 ? 'starter' : 'pro',
    seats: String(2 + ((seed * 7 + index * 11) % 30)),
  }));
}

export function seedWorkspace(seed: number): Workspace {
  const firstId = seed * 100 + 1;
  const customers = [...REGULARS, ...others(seed)].map(
    (customer, index): Customer => ({
      ...BLANK_CUSTOMER,
      id: firstId + index,
      email: `hello@${customer.name?.toLowerCase().replace(' ', '-')}.example`,
      status: 'active',
      notes: [],
      invoices: [],
      ...customer,
    }),
  );
  const settings: Settings = { team: 'Sales', currency: 'USD', digest: false };
  return { customers, settings, nextId: firstId + customers.length };
}
