import { type ReactNode, useEffect, useState } from 'react';

type Toast = { id: number; kind: 'success' | 'error'; message: string };

const SHOWN_FOR_MS = 4000;
let lastId = 0;
let addToast: (toast: Toast) => void;

export function showToast(kind: Toast['kind'], message: string): void {
  addToast({ id: ++lastId, kind, message });
}

export function Toasts(): ReactNode {
  const [toasts, setToasts] = useState<Toast[]>([]);
  useEffect(() => {
    addToast = (toast) => {
      setToasts((shown) => [...shown, toast]);
      setTimeout(() => setToasts((shown) => shown.filter((each) => each !== toast)), SHOWN_FOR_MS);
    };
  }, []);
  return (
    <div className="toasts" role="status">
      {toasts.map(({ id, kind, message }) => (
        <p key={id} className={`toast ${kind}`}>
          {message}
        </p>
      ))}
    </div>
  );
}
