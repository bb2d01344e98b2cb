import type { ReactNode } from 'react';
import { CURRENCIES } from '../../model';
import { useAccount } from '../lib/account';
import { api } from '../lib/api';
import { useForm } from '../lib/form';
import { ActionButton } from '../ui/buttons';
import { CheckboxField, Form, SelectField, TextField } from '../ui/fields';
import { Card, Screen } from '../ui/layout';

function TeamSettings(): ReactNode {
  const { profile, settings, setAccount } = useAccount();
  const { bind, action } = useForm('save-settings', settings, async (values) => {
    setAccount({ profile, settings: await api('PUT', '/api/settings', values) });
    return 'Settings saved';
  });
  return (
    <Card name="team-settings" title="Team">
      <Form name="settings-form" action={action}>
        <TextField label="Team name" required {...bind('team')} />
        <SelectField label="Currency" options={CURRENCIES} {...bind('currency')} />
        <CheckboxField label="Email a weekly digest" {...bind('digest')} />
        <footer>
          <ActionButton action={action} type="submit" look="primary">
            Save settings
          </ActionButton>
        </footer>
      </Form>
    </Card>
  );
}

function ProfileSettings(): ReactNode {
  const { profile, settings, setAccount } = useAccount();
  const { bind, action } = useForm('save-profile', profile, async (values) => {
    setAccount({ settings, profile: await api('PUT', '/api/profile', values) });
    return 'Profile saved';
  });
  return (
    <Card name="profile" title="Profile">
      <Form name="profile-form" action={action}>
        <TextField label="Your name" required {...bind('name')} />
        <footer>
          <ActionButton action={action} type="submit" look="primary">
            Save profile
          </ActionButton>
        </footer>
      </Form>
    </Card>
  );
}

export function SettingsScreen(): ReactNode {
  return (
    <Screen name="settings" title="Settings">
      <TeamSettings />
      <ProfileSettings />
    </Screen>
  );
}
