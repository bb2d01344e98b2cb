import type { ReactNode } from 'react';
import { useAccount } from '../lib/account';
import { useAction } from '../lib/action';
import { api } from '../lib/api';
import { usePath } from '../lib/router';
import { ActionButton, Link } from './buttons';

export function Sidebar(): ReactNode {
  const { profile, settings, setAccount } = useAccount();
  const path = usePath();
  const current = (href: string) => (path.startsWith(href) ? 'page' : undefined);
  const signOut = useAction('sign-out', async () => {
    await api('DELETE', '/api/session');
    setAccount(undefined);
    return 'Signed out';
  });
  return (
    <aside className="sidebar" data-ai-role="section" data-ai-section="sidebar">
      <p className="brand">Tandem</p>
      <nav>
        <Link name="go-to-customers" href="/customers" aria-current={current('/customers')}>
          Customers
        </Link>
        <Link name="go-to-settings" href="/settings" aria-current={current('/settings')}>
          Settings
        </Link>
      </nav>
      <p className="user">
        <strong>{profile.name}</strong> {settings.team}
      </p>
      <ActionButton action={signOut}>Sign out</ActionButton>
    </aside>
  );
}
