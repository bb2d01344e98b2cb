// Generates starter scenarios: one per screen, and one per required field that submits the form with that field empty.
import { join } from 'node:path';
import type { SettingsSource } from '../../driver/load-manifest.ts';
import type { InspectedControl, InspectedNode } from '../../injected/authoring/protocol.ts';
import { getTargetName } from '../../model/page-contract.ts';
import { getStableScreenName } from '../../scenario/propose-signals.ts';
import type { SerializableStep } from '../../scenario/serialize.ts';
import { deduplicateByKey } from '../../shared/collections.ts';
import type { AuthoringBrowser } from '../authoring-browser.ts';
import { createQueryStep, createScenarioFile, createScenarioFileName } from '../scenario-file.ts';
import type { CrawledPage } from './crawler.ts';
import { getSkipReason, walkInspectedNodes } from './transitions.ts';

const SAMPLE_VALUES_BY_TYPE: Record<string, unknown> = {
  text: 'Example',
  textarea: 'Example',
  email: 'someone@example.com',
  password: 'Example-password-1',
  number: 1,
  tel: '5550100123',
  url: 'https://example.com',
  date: '2030-01-31',
  datetime: '2030-01-31T09:30',
  time: '09:30',
  checkbox: true,
};

type InspectedField = InspectedControl & { kind: 'field' };

interface StarterScenario {
  name: string;
  steps: SerializableStep[];
}

const isFieldEmpty = ({ value = '', type }: InspectedField): boolean =>
  String(value) === (type === 'checkbox' ? 'false' : '');

/** Returns one `fillForm` step per group of fields with the same `in` scope. */
function createFillSteps(values: [InspectedField, unknown][]): SerializableStep[] {
  return [...Map.groupBy(values, ([{ query }]) => JSON.stringify(query?.in ?? [])).values()].map((group) => ({
    verb: 'fillForm',
    argument: group.map(([{ query }, value]) => ({ field: query?.target, value, nth: query?.nth })),
    options: { in: group[0][0].query?.in },
  }));
}

function createRequiredFieldScenarios(
  formNodes: InspectedNode[],
  { steps, inspection }: CrawledPage,
  project: SettingsSource,
): StarterScenario[] {
  const nodes = [...walkInspectedNodes(formNodes)].map(([node]) => node);
  const submitAction = nodes.findLast((node) => node.kind === 'action' && node.submits);
  if (submitAction?.kind !== 'action' || !submitAction.query || getSkipReason(submitAction, inspection, project))
    return [];
  const { query, states } = submitAction;
  const requiredFields = nodes.filter(
    (node): node is InspectedField =>
      node.kind === 'field' && node.required && Boolean(node.query) && !node.states.includes('disabled'),
  );
  const canFieldBeEmpty = (field: InspectedField): boolean =>
    getTargetName(field) !== '' && (isFieldEmpty(field) || field.type in SAMPLE_VALUES_BY_TYPE);
  return requiredFields.filter(canFieldBeEmpty).map((field) => {
    const values = requiredFields.flatMap((requiredField): [InspectedField, unknown][] => {
      if (requiredField === field)
        return isFieldEmpty(requiredField) ? [] : [[requiredField, requiredField.type === 'checkbox' ? false : '']];
      const sampleValue = requiredField.options?.[0] ?? SAMPLE_VALUES_BY_TYPE[requiredField.type];
      return isFieldEmpty(requiredField) && sampleValue !== undefined ? [[requiredField, sampleValue]] : [];
    });
    const validationSteps = states.includes('disabled')
      ? [createQueryStep('expectAction', query, { state: 'disabled' })]
      : [
          createQueryStep('executeAction', query, { outcome: 'error' }),
          { verb: 'assertSuccess', argument: [{ 'validation.failed': getTargetName(field) }] },
        ];
    return {
      name: `${field.name || getTargetName(field)} is required`,
      steps: [...steps, ...createFillSteps(values), ...validationSteps],
    };
  });
}

function createStarterScenarios(
  crawledPages: [CrawledPage, ...CrawledPage[]],
  project: SettingsSource,
): StarterScenario[] {
  const [{ steps, page }] = crawledPages;
  const openScreenScenario = {
    name: 'The screen opens',
    steps: [...steps, { verb: 'expectScreen', argument: getStableScreenName(page.screen) }],
  };
  const requiredFieldScenarios = crawledPages.flatMap((crawledPage) =>
    [...walkInspectedNodes(crawledPage.inspection.nodes)].flatMap(([node]) =>
      node.kind === 'form' ? createRequiredFieldScenarios(node.children, crawledPage, project) : [],
    ),
  );
  return deduplicateByKey([openScreenScenario, ...requiredFieldScenarios], ({ name }) => name);
}

/** Writes one scenario file per screen to `outputDirectory`. Existing files are skipped. */
export function writeStarterScenarios(
  crawledPages: CrawledPage[],
  outputDirectory: string,
  authoringBrowser: AuthoringBrowser,
  loginFlowPath?: string,
): { writtenCount: number; skippedCount: number } {
  const { project, secrets } = authoringBrowser;
  const creationResults = [...Map.groupBy(crawledPages, ({ screenId }) => screenId)].map(([name, group]) => {
    const scenarios = secrets.redactData(createStarterScenarios(group, project), ['verb']);
    return createScenarioFile(
      join(outputDirectory, createScenarioFileName(name)),
      { name, session: loginFlowPath, body: { scenarios } },
      project,
    );
  });
  const writtenCount = creationResults.filter(Boolean).length;
  return { writtenCount, skippedCount: creationResults.length - writtenCount };
}
