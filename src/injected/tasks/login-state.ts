// Reads the evidence that a login has ended.
import type { Task } from '../task.ts';

export interface LoginState {
  hasPasswordField: boolean;
  /** The local storage entries of the requested keys. */
  storedValues: (string | null)[];
}

/** An app may show its login form at any URL, without a redirect. */
export function hasVisiblePasswordField(): boolean {
  return [...document.querySelectorAll('input[type=password]')].some((field) => field.checkVisibility());
}

export async function readLoginState(_task: Task, storageKeys: string[]): Promise<LoginState> {
  return {
    hasPasswordField: hasVisiblePasswordField(),
    storedValues: storageKeys.map((key) => localStorage.getItem(key)),
  };
}
