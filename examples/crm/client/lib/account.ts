import { createContext, use } from 'react';
import type { Account } from '../../model';

type AccountState = Account & { setAccount(account: Account | undefined): void };

export const AccountContext = createContext<AccountState | undefined>(undefined);

export function useAccount(): AccountState {
  return use(AccountContext) as AccountState;
}

/** Formats amounts in the team's currency. */
export function useMoney(): (amount: number) => string {
  const { currency } = useAccount().settings;
  return new Intl.NumberFormat('en-US', { style: 'currency', currency, maximumFractionDigits: 0 }).format;
}
