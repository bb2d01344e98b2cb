import * as z from 'zod';
import { defineStep } from '../runner/step-definition.ts';
import { UsageError } from '../shared/diagnostics.ts';
import { nameSchema } from '../shared/schemas.ts';
import { defineVariables } from '../shared/variables.ts';

export const runFlowStep = defineStep({
  verb: 'runFlow',
  description:
    "Runs the steps of a `*.flow.yaml` file. They inherit the caller's variables, and variables set with `as` are returned to it.",
  argument: nameSchema,
  options: { with: z.record(z.string(), z.unknown()).optional().describe("Values for the flow's `params`") },
  traits: { runsFlow: true },
  async run({ step: { flow }, variables, run }, _path, { with: flowArguments = {} }): Promise<void> {
    if (!flow) throw new UsageError({ message: 'runFlow is supported only in a scenario file' });
    const flowVariables = new Map([
      ...variables,
      ...Object.entries(flowArguments).map(([key, value]) => [key, value ?? ''] as const),
    ]);
    defineVariables(
      flow.vars.filter(({ name }) => !Object.hasOwn(flowArguments, name)),
      flowVariables,
    );
    const localNames = new Set([...flow.params, ...flow.vars.map(({ name }) => name)]);
    try {
      await run(flow.steps, flowVariables);
    } finally {
      // Export the variables after a failure too, because the `after` steps may need them for cleanup.
      for (const [key, value] of flowVariables) if (!localNames.has(key)) variables.set(key, value);
    }
  },
});
