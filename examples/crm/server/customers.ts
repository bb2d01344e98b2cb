import Papa from 'papaparse';
import { BLANK_CUSTOMER, type Customer, monthlyPrice, validateCustomer } from '../model';
import { type Call, HttpError, type Routes, refuseIfAny } from './http';

function find({ workspace, params }: Call): Customer {
  const customer = workspace.customers.find(({ id }) => id === Number(params.id));
  if (!customer) throw new HttpError(404, 'This customer does not exist');
  return customer;
}

function search({ workspace, query }: Call): Customer[] {
  const words = (query.get('search') ?? '').toLowerCase();
  const status = query.get('status');
  return workspace.customers
    .filter(({ name, email }) => `${name} ${email}`.toLowerCase().includes(words))
    .filter((customer) => !status || customer.status === status)
    .toSorted((a, b) => a.name.localeCompare(b.name));
}

function check(customer: Customer, { workspace }: Call): Customer {
  refuseIfAny(validateCustomer(customer));
  const taken = workspace.customers.some(({ id, email }) => email === customer.email && id !== customer.id);
  if (taken) refuseIfAny({ email: 'Another customer has this email address' });
  return customer;
}

export const customerRoutes: Routes = {
  'GET /api/customers': search,

  'GET /api/customers.csv'(call) {
    call.response.setHeader('content-type', 'text/csv');
    call.response.setHeader('content-disposition', 'attachment; filename="customers.csv"');
    return Papa.unparse(search(call), { columns: ['name', 'email', 'plan', 'seats'], escapeFormulae: true });
  },

  'GET /api/customers/:id': find,

  'POST /api/customers'(call) {
    const { body, workspace } = call;
    const id = workspace.nextId++;
    const customer = check({ ...BLANK_CUSTOMER, ...body, id, status: 'active', notes: [], invoices: [] }, call);
    workspace.customers.push(customer);
    return customer;
  },

  'PUT /api/customers/:id'(call) {
    const customer = find(call);
    return Object.assign(customer, check({ ...customer, ...call.body, id: customer.id }, call));
  },

  'DELETE /api/customers/:id'(call) {
    const doomed = find(call);
    call.workspace.customers = call.workspace.customers.filter((customer) => customer !== doomed);
  },

  'PUT /api/customers/:id/status'(call) {
    return Object.assign(find(call), { status: call.body.status });
  },

  'POST /api/customers/:id/notes'(call) {
    const customer = find(call);
    if (!call.body.text) refuseIfAny({ text: 'Write a note first' });
    customer.notes.unshift({ id: call.workspace.nextId++, text: String(call.body.text) });
    return customer;
  },

  'POST /api/customers/:id/invoices'(call) {
    const customer = find(call);
    customer.invoices.unshift({ id: call.workspace.nextId++, amount: monthlyPrice(customer) });
    return customer;
  },
};
