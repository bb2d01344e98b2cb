import { type ReactNode, useEffect } from 'react';
import type { Account } from '../model';
import { AccountContext } from './lib/account';
import { useResource } from './lib/api';
import { navigate, usePath } from './lib/router';
import { CustomerDetail } from './screens/customer-detail';
import { EditCustomer, NewCustomer } from './screens/customer-form';
import { CustomerList } from './screens/customer-list';
import { Login } from './screens/login';
import { SettingsScreen } from './screens/settings';
import { Pending } from './ui/layout';
import { Sidebar } from './ui/sidebar';

function Redirect({ to }: { to: string }): ReactNode {
  useEffect(() => navigate(to, { replace: true }), [to]);
  return null;
}

function screenAt(path: string): ReactNode {
  const [, id, editing] = path.match(/^\/customers\/(\d+)(\/edit)?$/) ?? [];
  if (id) return editing ? <EditCustomer id={id} /> : <CustomerDetail key={id} id={id} />;
  if (path === '/customers') return <CustomerList />;
  if (path === '/customers/new') return <NewCustomer />;
  if (path === '/settings') return <SettingsScreen />;
  return <Redirect to="/customers" />;
}

export function App(): ReactNode {
  const path = usePath();
  const { data: account, loading, set: setAccount } = useResource<Account>('/api/account');
  if (loading) return <Pending />;
  if (!account) return path === '/login' ? <Login onSignIn={setAccount} /> : <Redirect to="/login" />;
  return (
    <AccountContext value={{ ...account, setAccount }}>
      <div className="shell">
        <Sidebar />
        {screenAt(path)}
      </div>
    </AccountContext>
  );
}
