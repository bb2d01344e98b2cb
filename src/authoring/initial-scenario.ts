import type { Project } from '../config/project.ts';
import type { InspectedControl, InspectedNode } from '../injected/authoring/protocol.ts';
import { getStableScreenName } from '../scenario/propose-signals.ts';
import type { SerializableStep } from '../scenario/serialize.ts';
import { truncateText } from '../shared/text.ts';
import { AuthoringBrowser } from './authoring-browser.ts';
import { createEnvironmentErrorHandler, inspectPage, openStartPage } from './page-operations.ts';
import { createQueryStep } from './scenario-file.ts';

const MAX_ASSERTION_COUNT = 3;

export interface InitialScenario {
  name: string;
  steps: SerializableStep[];
  baseURL?: string;
  /** Messages of the errors that the page threw while loading. */
  errors: string[];
}

const SAMPLE_PAGE_URL = `data:text/html,<h1>Welcome</h1><label>Name <input id=who></label><button onclick="said.value='Hello '+who.value">Greet</button><output id=said></output>`;

/** Opens a data URL, so it passes without a running application. */
export const SAMPLE_SCENARIO: InitialScenario = {
  name: 'A first scenario',
  errors: [],
  steps: [
    {
      verb: 'open',
      argument: SAMPLE_PAGE_URL,
      options: { label: 'Open a sample page; for your app, write a path such as /' },
    },
    { verb: 'expectScreen', argument: 'Welcome' },
    { verb: 'fillForm', argument: [{ field: 'Name', value: 'Ada' }] },
    { verb: 'executeAction', argument: 'Greet' },
    { verb: 'assertSuccess', argument: [{ 'toast.contains': 'Hello Ada' }] },
  ],
};

/**
 * Returns the controls outside rows, frames and toasts that have no state flags and are located by a digit-free name
 * alone.
 */
function findStableControls(nodes: InspectedNode[]): InspectedControl[] {
  return nodes.flatMap((node) => {
    if (node.kind === 'folded' || node.kind === 'entity' || node.kind === 'frame') return [];
    if ('children' in node) return findStableControls(node.children);
    const { query, states } = node;
    const hasSimpleQuery = typeof query?.target === 'string' && !/\d/.test(query.target) && !query.in && !query.nth;
    return hasSimpleQuery && states.length === 0 && !(node.kind === 'action' && node.transient) ? node : [];
  });
}

/** Opens `url` and returns a scenario that asserts its screen and up to `MAX_ASSERTION_COUNT` controls. */
export async function createInitialScenario(project: Project, url: string): Promise<InitialScenario> {
  await using authoringBrowser = await AuthoringBrowser.launchBrowser(project, { url });
  const runner = await authoringBrowser.createRunner();
  const pageErrors = await openStartPage(authoringBrowser, runner);
  const { screen, nodes } = await inspectPage(
    runner.driver,
    { maxRowCount: 0, shouldFoldSimilarRows: true },
    pageErrors,
  ).catch(createEnvironmentErrorHandler(authoringBrowser));
  const getSortPriority = (node: InspectedControl): number => Number(node.kind === 'action' && node.role === 'link');
  const assertionSteps = findStableControls(nodes)
    .sort((left, right) => getSortPriority(left) - getSortPriority(right))
    .slice(0, MAX_ASSERTION_COUNT)
    .flatMap(({ kind, query }) =>
      query ? createQueryStep(kind === 'field' ? 'expectField' : 'expectAction', query) : [],
    );
  const steps = [
    { verb: 'open', argument: authoringBrowser.formatOpenArgument(authoringBrowser.url.href) },
    { verb: 'expectScreen', argument: getStableScreenName(screen) },
    ...assertionSteps,
  ];
  const errors = runner.driver.timeline.events.flatMap((event) =>
    event.type === 'page-error' ? truncateText(event.text, 120).replace(/…$/, '') : [],
  );
  const loadErrors = [...new Set(errors)].filter(
    (text) => text && [...pageErrors].some((pageError) => pageError.includes(text)),
  );
  return authoringBrowser.secrets.redactData({
    name: 'The app opens',
    steps,
    baseURL: authoringBrowser.baseURL,
    errors: loadErrors,
  });
}
