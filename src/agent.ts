export { applyDelta, deltaOf, type GraphDelta } from './contract/delta';
export type { PageGraph } from './contract/graph';
export type { ModelAnswer, ModelRequest, Provider } from './core/model';
export type { Adapter } from './planner/adapter';
export type { Capabilities } from './planner/capabilities';

export type { Plan, PlanStep } from './planner/plan';
export { createPresenter } from './planner/presenter';
export { buildRetryFeedback, buildSystemPrompt } from './planner/prompt';
export { createAnthropicProvider } from './planner/providers/anthropic';
export { createHttpProvider } from './planner/providers/http';
export { createOpenAICompatibleProvider } from './planner/providers/openai';
export { type AgentOptions, type AgentResult, execute, parsePlan, runAgent } from './playwright/agent-api';
export type { ExecuteOptions, ExecuteResult, Manifest } from './playwright/agent-run';
export type { Presenter } from './session/host';
