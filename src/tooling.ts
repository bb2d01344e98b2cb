// Entry point for the repository's scripts. It is not part of the package's public API.

import { createScenarioRegistry } from './config/step-registry.ts';
import { buildFlowJsonSchema, buildScenarioJsonSchema, type JsonSchema } from './scenario/json-schema.ts';
import { renderReferencePage } from './scenario/reference-page.ts';

export { findBrowser } from './config/find-browser.ts';

export function generateReferencePage(): string {
  return renderReferencePage(createScenarioRegistry());
}

export function generateJsonSchemas(): Record<string, JsonSchema> {
  return {
    scenario: buildScenarioJsonSchema(createScenarioRegistry()),
    flow: buildFlowJsonSchema(createScenarioRegistry()),
  };
}
