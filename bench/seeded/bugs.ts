// Bugs to seed in the example app, one at a time, grouped by the spec file that covers the patched code.
// They were chosen after the suites were written, from the features that the suites visit.
import { createPatch, createStylePatch, type Patch } from './patch.ts';

const CREATE_REQUEST_SOURCE = "await api<Customer>('POST', '/api/customers', values);";
const PHONE_FIELD_SOURCE = `<TextField label="Phone" type="tel" {...bind('phone')} />`;

export const BUGS: Record<string, Record<string, Patch[]>> = {
  'sign-in': {
    'Any password is accepted': [createPatch('accountApi', ' || body.password !== PASSWORD', '')],
    'Signing out does not invalidate the session': [
      createPatch('accountApi', "'session', 'signed-out'", "'sesion', 'signed-out'"),
    ],
    'The API accepts unauthenticated requests': [
      createPatch('server', 'name !== SIGN_IN && !isSignedIn(response)', 'false'),
    ],
    'Errors are never shown': [
      createPatch('action', 'showToast(result, message);', "if (result === 'success') showToast(result, message);"),
    ],
  },
  'customer-list': {
    'Search is case-sensitive': [
      createPatch('customerApi', "(query.get('search') ?? '').toLowerCase()", "query.get('search') ?? ''"),
    ],
    'Clearing the search has no effect': [
      createPatch('list', 'if (value === settled) return;', 'if (!value || value === settled) return;'),
    ],
    'The status filter is ignored': [createPatch('customerApi', "query.get('status')", "query.get('state')")],
    'The empty list has no message': [createPatch('list', 'customers.length === 0', 'customers.length < 0')],
    'The export lacks a column': [
      createPatch('customerApi', "['name', 'email', 'plan', 'seats']", "['name', 'plan', 'seats']"),
    ],
    'The export link is broken': [createPatch('list', '/api/customers.csv?', '/api/customer.csv?')],
    'The navigation overlaps the filters on a mobile viewport': [
      createStylePatch(
        '@media (width < 760px) { .sidebar { position: fixed; z-index: 1; inset: 0 0 auto; height: 260px; } }',
      ),
    ],
  },
  'create-customer': {
    'The save button has no effect': [createPatch('form', 'type="submit"', 'onClick={undefined}')],
    'An invisible layer covers the save button': [
      createStylePatch('.toasts { inset: 50% 0 0 50%; pointer-events: auto; }'),
    ],
    'The phone field is missing': [createPatch('form', PHONE_FIELD_SOURCE, '')],
    'The renewal date is not sent': [
      createPatch('form', CREATE_REQUEST_SOURCE, CREATE_REQUEST_SOURCE.replace('values', "{ ...values, renewal: '' }")),
    ],
    'The Enterprise plan is missing': [
      createPatch('form', 'options={PLANS}', "options={{ starter: 'Starter', pro: 'Pro' }}"),
    ],
    'Email addresses are truncated': [createPatch('form', 'type="email"', 'type="email" maxLength={16}')],
    'The name is no longer required': [createPatch('model', '!name.trim()', 'name === undefined')],
    'A duplicate email address is accepted': [
      createPatch('customerApi', 'email === customer.email &&', 'email === customer.name &&'),
    ],
    'A failed save clears the form': [
      createPatch('formState', 'setErrors(error.fields ?? {});', 'setErrors(error.fields ?? {}); setValues(initial);'),
    ],
    'The button stays busy after a failure': [
      createPatch('action', 'setState(result);', "if (result === 'success') setState(result);"),
    ],
    'An exception follows each save': [
      createPatch(
        'form',
        "return 'Customer created';",
        "setTimeout(() => window.analytics.track('created')); return 'Customer created';",
      ),
    ],
  },
  'edit-customer': {
    'An HTTP 500 on archiving is ignored': [
      createPatch('customerApi', '{ status: call.body.status }', '{ status: call.body.state.value }'),
      createPatch(
        'detail',
        'onChange(await api(',
        "onChange({ ...customer, status: archived ? 'active' : 'archived' }); void (await api(",
      ),
      createPatch('detail', "'active' : 'archived' }));", "'active' : 'archived' }).catch(() => {}));"),
    ],
    'Deleting skips the confirmation dialog': [
      createPatch('deletion', 'onClick={() => setAsking(true)}', 'onClick={remove.run}'),
    ],
    'Deleting removes all the other customers': [
      createPatch('customerApi', 'customer !== doomed', 'customer === doomed'),
    ],
    'The dialog cannot be dismissed': [
      createPatch('deletion', 'onClick={() => setAsking(false)}', 'onClick={() => setAsking(true)}'),
    ],
    'A checkbox cannot be unchecked': [createPatch('fields', 'onChange(event.target.checked)', 'onChange(true)')],
    'Edits are not stored': [createPatch('customerApi', 'Object.assign(customer, check(', 'Object.assign({}, check(')],
    'A note is stored twice': [
      createPatch(
        'activity',
        '    reset();',
        "    await api('POST', `/api/customers/${customer.id}/notes`, note); reset();",
      ),
    ],
    'The note field is not cleared': [createPatch('activity', '    reset();', '')],
    'Archived customers can be invoiced': [createPatch('activity', " disabled={customer.status === 'archived'}", '')],
  },
  invoices: {
    'An invoice is sent twice': [
      createPatch(
        'activity',
        "return 'Invoice sent';",
        "onChange(await api('POST', `/api/customers/${customer.id}/invoices`)); return 'Invoice sent';",
      ),
    ],
    'Invoices ignore the seats': [
      createPatch('customerApi', 'monthlyPrice(customer)', "monthlyPrice({ ...customer, seats: '1' })"),
    ],
    'A second invoice replaces the first': [
      createPatch('customerApi', 'customer.invoices.unshift(', 'customer.invoices.splice(0, 1, '),
    ],
  },
  settings: {
    'Prices ignore the currency': [
      createPatch('money', "style: 'currency', currency,", "style: 'currency', currency: 'USD',"),
    ],
    'The digest setting is not saved': [
      createPatch(
        'accountApi',
        'workspace.settings, body',
        'workspace.settings, { team: body.team, currency: body.currency }',
      ),
    ],
  },
};
