import * as z from 'zod';
import { getCapabilities } from '../agent/capabilities.ts';
import { wrapUntrustedText } from '../agent/planner/prompt.ts';
import { verifyActions } from '../driver/page-waits.ts';
import { buildPageGraph } from '../external-formats/uiap-page-graph.ts';
import type { PageContract } from '../model/page-contract.ts';
import type { Step, StepDefinition } from '../runner/step-definition.ts';
import { mapNestedSteps } from '../runner/step-schema.ts';
import { isMap } from '../shared/collections.ts';
import { UsageError } from '../shared/diagnostics.ts';
import { StepFailure } from '../shared/failure.ts';
import { getBuiltInTraits, PAGE_STEPS } from '../steps/index.ts';
import type { McpServerState } from './server-state.ts';
import type { ToolResponse } from './tool-call-queue.ts';

interface McpTool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  description: string;
  inputSchema: Shape;
  isReadOnly?: boolean;
  handleCall(input: z.output<z.ZodObject<Shape>>, state: McpServerState): Promise<ToolResponse>;
}

function defineTool<Shape extends z.ZodRawShape>(tool: McpTool<Shape>): McpTool {
  return tool as unknown as McpTool;
}

export function formatStepFailure(
  { failure: { kind, message, offered, table, hint } }: StepFailure,
  state: McpServerState,
): string {
  return `failed\n${wrapUntrustedText(JSON.stringify(state.redactData({ kind, message, offered, table, hint })))}`;
}

/**
 * Runs `steps` and adds the successful ones to the draft. The response contains their result, their signals and the
 * page changes.
 */
async function executeSteps(steps: Step[], state: McpServerState): Promise<ToolResponse> {
  const { draft, view } = state.activePage;
  const { driver, runner } = draft;
  const previousAction = driver.currentAction;
  let result: unknown;
  let failure: StepFailure | undefined;
  try {
    for (const step of steps) {
      const value = await runner.runSteps([step], draft.variables);
      if (!getBuiltInTraits(step.verb).switchesActor) result ??= value;
      view.switchDriver(runner.driver);
      await verifyActions(runner.driver);
      draft.steps.push(step);
    }
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    failure = error;
  }
  // Read the page before redacting `result` or `failure`, because reading it registers its sensitive values.
  const pageText = wrapUntrustedText(await view.describePage().catch((error) => Promise.reject(failure ?? error)));
  if (failure) return { text: `${formatStepFailure(failure, state)}\n${pageText}`, isError: true };
  const signals =
    runner.driver === driver && driver.currentAction === previousAction ? undefined : draft.proposedSignals;
  return { text: `done\n${wrapUntrustedText(JSON.stringify(view.redactData({ result, signals })))}\n${pageText}` };
}

const openTool = defineTool({
  name: 'open',
  description:
    'Starts a new scenario draft in a new browser context, navigates to `path` and returns the page contract. Discards the previous draft.',
  inputSchema: {
    path: z.string().describe('A URL path, or the name of a module in the manifest'),
    session: z
      .string()
      .optional()
      .describe('The path of a login flow file to run before navigating, such as specs/sign-in.flow.yaml'),
    actors: z
      .array(z.object({ name: z.string().min(1), session: z.string().optional() }))
      .optional()
      .describe(
        'Several users, each with its own browser context and optional login flow. The first navigates to `path`. The step {"switchActor":"NAME"} activates another, which starts on a blank page',
      ),
  },
  async handleCall({ path, session: loginFlowPath, actors }, state) {
    await state.startDraft(loginFlowPath, actors);
    return executeSteps([{ verb: 'open', argument: path, options: {} }], state);
  },
});

const readContractTool = defineTool({
  name: 'read_contract',
  description: 'Returns the contract of the open page: its screen, forms, fields, rows and actions.',
  inputSchema: {
    format: z
      .enum(['text', 'graph', 'capabilities'])
      .default('text')
      .describe(
        'text: a compact listing. graph: the page graph as JSON. capabilities: the policy decision for each action, the signal kinds and the execution modes',
      ),
  },
  isReadOnly: true,
  async handleCall({ format }, state) {
    const { view, draft } = state.activePage;
    const text = await view.describePage({ isFullPage: true });
    if (format === 'text') return { text: wrapUntrustedText(text) };
    const page = view.pageContracts.at(-1) as PageContract;
    const data = format === 'graph' ? buildPageGraph(page) : getCapabilities(draft.driver, page);
    return { text: wrapUntrustedText(JSON.stringify(view.redactData(data))) };
  },
});

const ALLOWED_STEPS = (PAGE_STEPS as readonly StepDefinition[]).filter(({ traits }) => !traits?.isDeniedToModels);
const ALLOWED_STEP_KEYWORDS = ALLOWED_STEPS.map(({ verb }) => verb);
const DENIED_STEP_KEYWORDS = PAGE_STEPS.flatMap(({ verb, traits }) => (traits?.isDeniedToModels ? verb : []));

function parseStep(rawStep: Record<string, unknown>): Step {
  const keyword = Object.keys(rawStep).find((key) => ALLOWED_STEP_KEYWORDS.includes(key));
  if (!keyword)
    throw new UsageError({
      message: `The step must have one of these keywords: ${ALLOWED_STEP_KEYWORDS.join(', ')}. The steps ${DENIED_STEP_KEYWORDS.join(', ')} run only in a test, so add them to the saved file.`,
    });
  if ('approve' in rawStep) throw new UsageError({ message: 'A model cannot set "approve". Only a user can.' });
  const { [keyword]: argument, ...options } = rawStep;
  const definition = ALLOWED_STEPS.find(({ verb }) => verb === keyword);
  const fields = isMap(argument) && definition?.convertMapEntries?.(Object.entries(argument));
  const parseNestedSteps = (rawSteps: unknown[]): Step[] =>
    rawSteps.map((nestedStep) => parseStep(isMap(nestedStep) ? nestedStep : { [String(nestedStep)]: null }));
  return {
    verb: keyword,
    argument: fields || (argument ?? undefined),
    options: mapNestedSteps(definition, options, parseNestedSteps),
  };
}

const actTool = defineTool({
  name: 'act',
  description:
    'Executes one scenario step on the open page, subject to the action policy, and appends it to the draft if it succeeds. Returns its result, the signals that it caused and the page changes.',
  inputSchema: {
    step: z
      .record(z.string(), z.unknown())
      .describe(
        `A step in scenario syntax, such as {"executeAction":"Edit","in":{"text":"Acme"}}, {"fillForm":{"Name":"Acme"},"submit":true}, {"expectText":"Saved"}. Step keywords: ${ALLOWED_STEP_KEYWORDS.join(', ')}`,
      ),
    success: z
      .array(z.unknown())
      .optional()
      .describe('Signals that must occur after the step, such as [{"toast.contains":"Saved"}]'),
  },
  handleCall: ({ step, success }, state) =>
    executeSteps(
      [parseStep(step), ...(success?.length ? [{ verb: 'assertSuccess', argument: success, options: {} }] : [])],
      state,
    ),
});

const saveScenarioTool = defineTool({
  name: 'save_scenario',
  description:
    'Writes the draft (the steps that have succeeded since "open") to a new scenario file. Fails if `file` exists.',
  inputSchema: {
    file: z.string().describe('The output path, relative to the project root, such as specs/create-customer.yaml'),
    name: z.string().describe("The scenario's name"),
  },
  async handleCall({ file, name }, state) {
    const text = state.activePage.draft.saveScenario(state.resolveProjectPath(file), name);
    return { text: `Wrote ${file}:\n${state.redactData(text)}` };
  },
});

const checkScenariosTool = defineTool({
  name: 'check_scenarios',
  description:
    'Validates scenario files without a browser. Also checks their steps against the stored contracts, if there are any.',
  inputSchema: { paths: z.array(z.string()).optional().describe('Files or directories. Defaults to all scenarios') },
  isReadOnly: true,
  handleCall: ({ paths }, state) => state.runCli(['check'], paths),
});

const runScenariosTool = defineTool({
  name: 'run_scenarios',
  description:
    'Runs scenarios and returns the report, which lists each failure with its source line and the candidate targets on the page.',
  inputSchema: {
    paths: z.array(z.string()).optional().describe('Files, directories or file.yaml:LINE. Defaults to all scenarios'),
  },
  handleCall: ({ paths }, state) => state.runCli([], paths),
});

export const TOOLS = [openTool, readContractTool, actTool, saveScenarioTool, checkScenariosTool, runScenariosTool];
