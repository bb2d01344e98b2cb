import { type ReactNode, useEffect, useState } from 'react';
import { type Customer, monthlyPrice, PLANS, STATUSES } from '../../model';
import { useMoney } from '../lib/account';
import { useResource } from '../lib/api';
import { Link } from '../ui/buttons';
import { SelectField, TextField } from '../ui/fields';
import { Badge, Pending, Screen } from '../ui/layout';

const SEARCH_DELAY_MS = 150;

function useDebounced(value: string): string {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    if (value === settled) return;
    const timer = setTimeout(() => setSettled(value), SEARCH_DELAY_MS);
    return () => clearTimeout(timer);
  }, [value, settled]);
  return settled;
}

function CustomerRow({ customer }: { customer: Customer }): ReactNode {
  const money = useMoney();
  return (
    <tr data-ai-entity="customer" data-ai-entity-id={customer.id}>
      <td>
        <Link name="open-customer" href={`/customers/${customer.id}`}>
          {customer.name}
        </Link>
      </td>
      <td>{customer.email}</td>
      <td>
        <Badge kind={customer.plan}>{PLANS[customer.plan]}</Badge>
      </td>
      <td>
        <Badge kind={customer.status}>{STATUSES[customer.status]}</Badge>
      </td>
      <td>{money(monthlyPrice(customer))}</td>
    </tr>
  );
}

function CustomerTable({ customers, loading }: { customers: Customer[]; loading: boolean }): ReactNode {
  return (
    <div className="table" aria-busy={loading}>
      <table data-ai-role="table" data-ai-id="customer-table">
        <thead>
          <tr>
            {['Company', 'Email', 'Plan', 'Status', 'Per month'].map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {customers.map((customer) => (
            <CustomerRow key={customer.id} customer={customer} />
          ))}
        </tbody>
      </table>
      {customers.length === 0 && <p className="notice">No customers match</p>}
    </div>
  );
}

export function CustomerList(): ReactNode {
  const [search, setSearch] = useState('');
  const [status, setStatus] = useState('');
  const query = new URLSearchParams({ search: useDebounced(search), status });
  const { data, error, loading } = useResource<Customer[]>(`/api/customers?${query}`);
  const actions = (
    <>
      <a
        className="button"
        href={`/api/customers.csv?${query}`}
        download
        data-ai-role="action"
        data-ai-action="export-customers"
      >
        Export CSV
      </a>
      <Link name="new-customer" href="/customers/new" className="button primary">
        New customer
      </Link>
    </>
  );
  return (
    <Screen name="customer-list" title="Customers" actions={actions}>
      <div className="filters" data-ai-role="section" data-ai-section="filters">
        <TextField name="search" label="Search" placeholder="Company or email" value={search} onChange={setSearch} />
        <SelectField<string>
          name="status"
          label="Status"
          options={{ '': 'Any', ...STATUSES }}
          value={status}
          onChange={setStatus}
        />
      </div>
      {data ? <CustomerTable customers={data} loading={loading} /> : <Pending error={error} />}
    </Screen>
  );
}
