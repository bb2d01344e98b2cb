import type { ReactNode } from 'react';
import { BILLING, type Customer, PLANS, STATUSES } from '../../model';
import { useAction } from '../lib/action';
import { api, useResource } from '../lib/api';
import { ActionButton, Link } from '../ui/buttons';
import { Badge, Card, Pending, Screen } from '../ui/layout';
import { type CustomerProps, Invoices, Notes } from './customer-activity';
import { DeleteCustomer } from './customer-delete';

function Details({ customer }: { customer: Customer }): ReactNode {
  const facts = {
    Status: <Badge kind={customer.status}>{STATUSES[customer.status]}</Badge>,
    Email: customer.email,
    Phone: customer.phone || '–',
    Subscription: `${PLANS[customer.plan]}, ${customer.seats} ${customer.seats === '1' ? 'seat' : 'seats'}`,
    Billing: BILLING[customer.billing],
    Renewal: customer.renewal || '–',
    Newsletter: customer.newsletter ? 'Subscribed' : 'Off',
  };
  return (
    <Card name="details" title="Details">
      <dl data-ai-entity="customer" data-ai-entity-id={customer.id}>
        {Object.entries(facts).map(([term, value]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

function ArchiveToggle({ customer, onChange }: CustomerProps): ReactNode {
  const archived = customer.status === 'archived';
  const toggle = useAction('toggle-archived', async () => {
    onChange(await api('PUT', `/api/customers/${customer.id}/status`, { status: archived ? 'active' : 'archived' }));
    return archived ? 'Customer restored' : 'Customer archived';
  });
  return <ActionButton action={toggle}>{archived ? 'Restore' : 'Archive'}</ActionButton>;
}

export function CustomerDetail({ id }: { id: string }): ReactNode {
  const { data: customer, error, set } = useResource<Customer>(`/api/customers/${id}`);
  if (!customer) return <Pending error={error} />;
  const actions = (
    <>
      <DeleteCustomer customer={customer} />
      <ArchiveToggle customer={customer} onChange={set} />
      <Link name="edit-customer" href={`/customers/${id}/edit`} className="button primary">
        Edit
      </Link>
    </>
  );
  return (
    <Screen name="customer-detail" title={customer.name} actions={actions}>
      <Details customer={customer} />
      <div className="columns">
        <Notes customer={customer} onChange={set} />
        <Invoices customer={customer} onChange={set} />
      </div>
    </Screen>
  );
}
