import type { ReactNode } from 'react';
import type { Customer } from '../../model';
import { useMoney } from '../lib/account';
import { useAction } from '../lib/action';
import { api } from '../lib/api';
import { useForm } from '../lib/form';
import { ActionButton } from '../ui/buttons';
import { Form, TextField } from '../ui/fields';
import { Card } from '../ui/layout';

export type CustomerProps = { customer: Customer; onChange(customer: Customer): void };

export function Notes({ customer, onChange }: CustomerProps): ReactNode {
  const { bind, action, reset } = useForm('add-note', { text: '' }, async (note): Promise<string> => {
    onChange(await api('POST', `/api/customers/${customer.id}/notes`, note));
    reset();
    return 'Note added';
  });
  return (
    <Card name="notes" title="Notes">
      <Form name="note-form" action={action}>
        <TextField label="New note" required {...bind('text')} />
        <ActionButton action={action} type="submit">
          Add note
        </ActionButton>
      </Form>
      <ul>
        {customer.notes.map(({ id, text }) => (
          <li key={id} data-ai-entity="note" data-ai-entity-id={id}>
            {text}
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function Invoices({ customer, onChange }: CustomerProps): ReactNode {
  const money = useMoney();
  const send = useAction('send-invoice', async () => {
    onChange(await api('POST', `/api/customers/${customer.id}/invoices`));
    return 'Invoice sent';
  });
  return (
    <Card name="invoices" title="Invoices">
      <p className="hint">An invoice covers one month and goes out by email.</p>
      <ActionButton action={send} disabled={customer.status === 'archived'}>
        Send invoice
      </ActionButton>
      <ul>
        {customer.invoices.map(({ id, amount }) => (
          <li key={id} data-ai-entity="invoice" data-ai-entity-id={id}>
            No. {id} <strong>{money(amount)}</strong>
          </li>
        ))}
      </ul>
    </Card>
  );
}
