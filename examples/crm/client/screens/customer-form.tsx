import type { ReactNode } from 'react';
import { BILLING, BLANK_CUSTOMER, type Customer, type CustomerInput, PLANS, validateCustomer } from '../../model';
import { api, Refusal, useResource } from '../lib/api';
import { useForm } from '../lib/form';
import { navigate } from '../lib/router';
import { ActionButton, Link } from '../ui/buttons';
import { CheckboxField, Form, RadioField, SelectField, TextField } from '../ui/fields';
import { Pending, Screen } from '../ui/layout';

type Props = { initial: CustomerInput; cancelTo: string; save(values: CustomerInput): Promise<string> };

function CustomerForm({ initial, cancelTo, save }: Props): ReactNode {
  const { bind, action } = useForm('save-customer', initial, async (values) => {
    const errors = validateCustomer(values);
    if (Object.keys(errors).length > 0) throw new Refusal('Some fields need your attention', errors);
    return save(values);
  });
  return (
    <div className="card">
      <Form name="customer-form" action={action}>
        <TextField label="Company name" required {...bind('name')} />
        <TextField label="Email" type="email" required {...bind('email')} />
        <TextField label="Phone" type="tel" {...bind('phone')} />
        <SelectField label="Plan" options={PLANS} {...bind('plan')} />
        <TextField label="Seats" type="number" {...bind('seats')} />
        <TextField label="Renewal date" type="date" {...bind('renewal')} />
        <RadioField label="Billing" options={BILLING} {...bind('billing')} />
        <CheckboxField label="Send the newsletter" {...bind('newsletter')} />
        <footer>
          <Link name="cancel" href={cancelTo} className="button">
            Cancel
          </Link>
          <ActionButton action={action} type="submit" look="primary">
            Save customer
          </ActionButton>
        </footer>
      </Form>
    </div>
  );
}

export function NewCustomer(): ReactNode {
  async function create(values: CustomerInput): Promise<string> {
    const { id } = await api<Customer>('POST', '/api/customers', values);
    navigate(`/customers/${id}`);
    return 'Customer created';
  }
  return (
    <Screen name="customer-new" title="New customer">
      <CustomerForm initial={BLANK_CUSTOMER} cancelTo="/customers" save={create} />
    </Screen>
  );
}

export function EditCustomer({ id }: { id: string }): ReactNode {
  const { data, error } = useResource<Customer>(`/api/customers/${id}`);
  async function update(values: CustomerInput): Promise<string> {
    await api('PUT', `/api/customers/${id}`, values);
    navigate(`/customers/${id}`);
    return 'Customer updated';
  }
  if (!data) return <Pending error={error} />;
  return (
    <Screen name="customer-edit" title="Edit customer">
      <CustomerForm initial={data} cancelTo={`/customers/${id}`} save={update} />
    </Screen>
  );
}
