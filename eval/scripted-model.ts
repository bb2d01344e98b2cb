// A mock model that tests the harness by responding to each goal with its reference solution.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { AppServer } from '../bench/suites/suites.ts';
import type { ModelRequest } from '../src/agent.ts';
import type { Goal, ModelStep } from './goals.ts';

/** Omits the last fill step if `steps` has at least three, which the harness must report as a false pass. */
function omitLastFillStep(steps: ModelStep[]): ModelStep[] {
  const fillSteps = steps.filter(({ type }) => type === 'fill');
  return fillSteps.length > 2 ? steps.filter((step) => step !== fillSteps.at(-1)) : steps;
}

/** Serves the HTTP provider's protocol on the loopback interface. */
export async function serveScriptedModel(goals: Goal[], shouldOmitFills: boolean): Promise<AppServer> {
  const server = createServer(async (request, response) => {
    const { messages } = (await json(request)) as ModelRequest;
    const { turns = [] } = goals.find(({ goal }) => messages[0]?.content.startsWith(`Goal: ${goal}\n`)) ?? {};
    const turnIndex = (messages.length - 1) / 2;
    const steps = turns[turnIndex] ?? [];
    const plan = {
      narration: 'Scripted',
      steps: shouldOmitFills ? omitLastFillStep(steps) : steps,
      more: turnIndex < turns.length - 1,
    };
    response.end(JSON.stringify({ text: JSON.stringify(plan) }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, close: () => server.close().closeAllConnections() };
}
