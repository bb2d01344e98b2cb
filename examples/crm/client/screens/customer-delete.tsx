import { type ReactNode, useState } from 'react';
import type { Customer } from '../../model';
import { useAction } from '../lib/action';
import { api } from '../lib/api';
import { navigate } from '../lib/router';
import { ActionButton, Button } from '../ui/buttons';
import { Modal } from '../ui/layout';

export function DeleteCustomer({ customer }: { customer: Customer }): ReactNode {
  const [asking, setAsking] = useState(false);
  const remove = useAction('confirm-delete', async () => {
    await api('DELETE', `/api/customers/${customer.id}`);
    navigate('/customers');
    return 'Customer deleted';
  });
  return (
    <>
      <Button name="delete-customer" onClick={() => setAsking(true)}>
        Delete
      </Button>
      {asking && (
        <Modal name="delete-dialog" title="Delete this customer?" onClose={() => setAsking(false)}>
          <p>{customer.name} will be gone for good, with its notes and invoices.</p>
          <footer>
            <Button name="keep-customer" onClick={() => setAsking(false)}>
              Keep
            </Button>
            {/* data-ai-confirm: a scenario needs `approve: true` to press this, and a model cannot. */}
            <ActionButton action={remove} look="danger" data-ai-confirm>
              Delete for good
            </ActionButton>
          </footer>
        </Modal>
      )}
    </>
  );
}
