import type { ReactNode } from 'react';
import type { Account } from '../../model';
import { api } from '../lib/api';
import { useForm } from '../lib/form';
import { ActionButton } from '../ui/buttons';
import { Form, TextField } from '../ui/fields';
import { Screen } from '../ui/layout';

export function Login({ onSignIn }: { onSignIn(account: Account): void }): ReactNode {
  const { bind, action } = useForm('sign-in', { email: '', password: '' }, async (credentials) => {
    onSignIn(await api('POST', '/api/session', credentials));
    return 'Welcome back';
  });
  return (
    <div className="login">
      <p className="brand">Tandem</p>
      <Screen name="login" title="Sign in to your team">
        <Form name="login-form" action={action}>
          <TextField label="Email" type="email" required {...bind('email')} />
          <TextField label="Password" type="password" required {...bind('password')} />
          <ActionButton action={action} type="submit" look="primary">
            Sign in
          </ActionButton>
        </Form>
      </Screen>
    </div>
  );
}
