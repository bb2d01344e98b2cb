import type { BrowserContext, Frame } from '@playwright/test';
import injectedBundle from '../injected/main.ts?script';
import { EVENT_BINDING } from '../injected/protocol.ts';

export const INJECTED_SCRIPT_SOURCE = `(() => {${injectedBundle}\n})()`;

/**
 * Excludes the top-level `about:blank` document between scenarios. The script is injected into it on demand when a task
 * runs.
 */
const INJECTION_CONDITION = `location.href !== 'about:blank' || window !== top || opener`;

/** Without a name of its own, the script has the page's URL in Firefox's stack traces, and counts as the app's code. */
export const INJECTED_SCRIPT_URL = 'cortex-test-injected.js';

type BatchReceiver = (frame: Frame, batch: string) => number;

const installations = new WeakMap<BrowserContext, { ready: Promise<unknown>; receivers: Set<BatchReceiver> }>();

/**
 * Injects the script into every document that `context` loads from now on. Resolves to a function that unregisters
 * `receiveBatch`. Only the first call for a context uses `script`, which must include the injected script.
 */
export async function installInjectedScript(
  context: BrowserContext,
  receiveBatch: BatchReceiver,
  script = INJECTED_SCRIPT_SOURCE,
): Promise<() => void> {
  const installation = installations.get(context) ?? createInstallation(context, script);
  installations.set(context, installation);
  installation.receivers.add(receiveBatch);
  await installation.ready;
  return () => installation.receivers.delete(receiveBatch);
}

function createInstallation(
  context: BrowserContext,
  script: string,
): { ready: Promise<unknown>; receivers: Set<BatchReceiver> } {
  const receivers = new Set<BatchReceiver>();
  const dispatchBatch = ({ frame }: { frame: Frame }, batch: string): number =>
    Math.max(0, ...[...receivers].map((receiveBatch) => receiveBatch(frame, batch)));
  return {
    receivers,
    ready: Promise.all([
      context.exposeBinding(EVENT_BINDING, dispatchBatch),
      context.addInitScript(`if (${INJECTION_CONDITION}) ${script}\n//# sourceURL=${INJECTED_SCRIPT_URL}\n`),
    ]),
  };
}
