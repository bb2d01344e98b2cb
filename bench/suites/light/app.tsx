// A minimal app: a three-step order form with four fields per step.
import { type FormEvent, type ReactNode, useState } from 'react';
import { createRoot } from 'react-dom/client';

type Order = Record<string, FormDataEntryValue>;

const STEPS = [
  { title: 'Contact', fields: ['Name', 'Email', 'Phone', 'Company'] },
  { title: 'Address', fields: ['Street', 'City', 'Postcode', 'Country'] },
  { title: 'Goods', fields: ['Product', 'Quantity', 'Reference', 'Gift wrap'] },
];

function Field({ label }: { label: string }): ReactNode {
  const props = { id: label.replace(' ', '-'), name: label };
  return (
    <p>
      <label htmlFor={props.id}>{label}</label>
      {label === 'Country' ? (
        <select {...props}>
          <option>France</option>
          <option>Norway</option>
        </select>
      ) : (
        <input {...props} type={{ 'Gift wrap': 'checkbox', Quantity: 'number' }[label] ?? 'text'} />
      )}
    </p>
  );
}

function Wizard({ onComplete }: { onComplete(order: Order): void }): ReactNode {
  const [index, setIndex] = useState(0);
  const [order, setOrder] = useState<Order>({});
  const step = STEPS[index];
  function submitStep(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (!step) onComplete(order);
    else {
      setOrder({ ...order, ...Object.fromEntries(new FormData(event.currentTarget)) });
      setIndex(index + 1);
    }
  }
  return (
    <form key={index} onSubmit={submitStep}>
      <h1>{step?.title ?? 'Review'}</h1>
      {step?.fields.map((label) => <Field key={label} label={label} />) ?? <p>{Object.values(order).join(', ')}</p>}
      <button type="submit">{step ? 'Next' : 'Place order'}</button>
    </form>
  );
}

function App(): ReactNode {
  const [ordering, setOrdering] = useState(false);
  const [placed, setPlaced] = useState<Order>();
  const [message, setMessage] = useState('');
  async function placeOrder(order: Order): Promise<void> {
    const response = await fetch('/api/orders', { method: 'POST', body: JSON.stringify(order) });
    setPlaced(await response.json());
    setOrdering(false);
    setMessage('Order placed');
  }
  return (
    <main>
      {ordering ? (
        <Wizard onComplete={placeOrder} />
      ) : (
        <>
          <h1>Orders</h1>
          <button type="button" onClick={() => setOrdering(true)}>
            New order
          </button>
          <ul>{placed && <li>{`${placed.Quantity} × ${placed.Product} for ${placed.Name}`}</li>}</ul>
        </>
      )}
      <p role="status">{message}</p>
      {message && (
        <button type="button" onClick={() => setMessage('')}>
          Dismiss
        </button>
      )}
    </main>
  );
}

createRoot(document.getElementById('root') as HTMLElement).render(<App />);
