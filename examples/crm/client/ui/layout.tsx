import { type ReactNode, useEffect, useId, useRef } from 'react';

type Titled = { name: string; title: string; children: ReactNode };

export function Screen({ name, title, actions, children }: Titled & { actions?: ReactNode }): ReactNode {
  return (
    <main data-ai-role="screen" data-ai-screen={name}>
      <header>
        <h1>{title}</h1>
        {actions}
      </header>
      {children}
    </main>
  );
}

export function Card({ name, title, children }: Titled): ReactNode {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id} data-ai-role="section" data-ai-section={name}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}

export function Modal({ name, title, onClose, children }: Titled & { onClose(): void }): ReactNode {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} onClose={onClose} aria-labelledby={id} data-ai-role="modal" data-ai-id={name}>
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>
  );
}

/** Stands in for data that is loading, or that failed to. */
export function Pending({ error }: { error?: string }): ReactNode {
  return (
    <p className={error ? 'notice error' : 'notice'} role={error ? 'alert' : undefined} aria-busy={!error}>
      {error ?? 'Loading…'}
    </p>
  );
}

export function Badge({ kind, children }: { kind: string; children: string }): ReactNode {
  return <span className={`badge ${kind}`}>{children}</span>;
}
