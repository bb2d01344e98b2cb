import { installRuntime } from 'cortex-test/runtime';
import { useState } from 'react';
import { showToast } from '../ui/toasts';

const runtime = installRuntime();

export type Action = { id: string; state: 'idle' | 'loading' | 'success' | 'error'; run(): Promise<void> };

/**
 * Work that a button starts. `work` resolves to a message or throws, and the outcome is told to the user in a toast
 * and to tests as an event. This is all the code that the app needs for its outcomes to be exact.
 */
export function useAction(id: string, work: () => Promise<string>): Action {
  const [state, setState] = useState<Action['state']>('idle');

  function settle(result: 'success' | 'error', message: string): void {
    setState(result);
    showToast(result, message);
    runtime.emit(result === 'success' ? 'action_completed' : 'action_failed', { actionId: id, result, message });
  }

  async function run(): Promise<void> {
    setState('loading');
    try {
      settle('success', await work());
    } catch (error) {
      settle('error', (error as Error).message);
    }
  }

  return { id, state, run };
}
