import { basename, extname } from 'node:path';
import type { Step } from '../runner/step-definition.ts';
import { isMap } from '../shared/collections.ts';
import { booleanSchema } from '../shared/schemas.ts';
import { validateValue } from '../shared/validate.ts';
import type { ParseContext } from './flow-loader.ts';
import { parseOverlays } from './parse-overlays.ts';
import { attachFlow, parseSteps } from './parse-steps.ts';
import type { Actor, Login, Scenario } from './scenario.ts';
import type { scenarioListSchema, scenarioSchema } from './schema.ts';
import { convertIssueToDiagnostic, getChildEntries, type LocatedValue, locateValue } from './source-positions.ts';
import {
  findVariableReferences,
  parseVariableDefinitions,
  type VariableDefinition,
  type VariableReference,
} from './variable-references.ts';

/** The parsed keys that a scenario and a `scenarios:` file have in common, before expansion into tests. */
export interface ScenarioOutline
  extends Pick<Scenario, 'description' | 'tags' | 'skip' | 'locks' | 'steps' | 'after' | 'overlays'>,
    Pick<Actor, 'use' | 'login'> {
  name: string;
  vars: VariableDefinition[];
  /** The declared actors, each with its own `use` only. */
  actors: (Actor & { name: string })[];
  /** The variable references in each `use`. */
  contextOptionReferences: VariableReference[];
}

const getStringList = ({ value }: LocatedValue): string[] => [value ?? []].flat().map(String);

export function createEmptyOutline(file: string): ScenarioOutline {
  return {
    name: basename(file, extname(file)),
    tags: [],
    locks: [],
    vars: [],
    actors: [],
    steps: [],
    after: [],
    overlays: [],
    contextOptionReferences: [],
  };
}

function parseLogin(sessionNode: LocatedValue, context: ParseContext): Login | undefined {
  const path = isMap(sessionNode.value) ? locateValue(sessionNode, ['flow']) : sessionNode;
  if (typeof path.value !== 'string') return undefined;
  const flowArguments = locateValue(sessionNode, ['with']);
  const options = { with: flowArguments.value, label: `session ${path.value}` };
  const step: Step = { verb: 'runFlow', argument: path.value, options, source: sessionNode.position };
  attachFlow(step, path, flowArguments, context);
  const isShared = booleanSchema.safeParse(locateValue(sessionNode, ['shared']).value).data ?? true;
  return { step, isShared, references: findVariableReferences(flowArguments) };
}

/** Returns the actors of `scenarioNode`, followed by the `inheritedActors` that it does not redeclare. */
function parseActors(
  scenarioNode: LocatedValue,
  inheritedActors: ScenarioOutline['actors'],
  context: ParseContext,
): ScenarioOutline['actors'] {
  const ownActors = getChildEntries(locateValue(scenarioNode, ['actors'])).map(([name, actorNode]) => {
    const use = locateValue(actorNode, ['use']).value;
    return { name, use: isMap(use) ? use : undefined, login: parseLogin(locateValue(actorNode, ['session']), context) };
  });
  const actors = [...ownActors, ...inheritedActors.filter(({ name }) => !ownActors.some((own) => own.name === name))];
  const { value: session, position } = locateValue(scenarioNode, ['session'], 'key');
  if (actors.length > 0 && session !== undefined)
    context.diagnostics.push({
      message: '`session` is ambiguous with `actors`, because each actor has its own login',
      hint: 'Move `session` into the actor that logs in.',
      position,
    });
  return actors;
}

/** Parses `scenarioNode` and merges its keys into `inheritedOutline`, overriding scalars and concatenating lists. */
export function parseOutline(
  scenarioNode: LocatedValue,
  schema: typeof scenarioSchema | typeof scenarioListSchema,
  inheritedOutline: ScenarioOutline,
  context: ParseContext,
): ScenarioOutline {
  const locateKey = (key: string): LocatedValue => locateValue(scenarioNode, [key]);
  for (const issue of validateValue(schema, scenarioNode.value).issues ?? []) {
    const isDeferredToRuntime =
      issue.path[issue.path[0] === 'actors' ? 2 : 0] === 'use' &&
      !issue.isKeyIssue &&
      findVariableReferences(locateValue(scenarioNode, issue.path)).length > 0;
    if (!isDeferredToRuntime) context.diagnostics.push(convertIssueToDiagnostic(issue, scenarioNode));
  }
  const [skip, use] = [locateKey('skip').value, locateKey('use').value];
  const actorNodes = getChildEntries(locateKey('actors')).map(([, actorNode]) => actorNode);
  return {
    name: String(locateKey('name').value ?? inheritedOutline.name),
    description: locateKey('description').value?.toString() ?? inheritedOutline.description,
    tags: [
      ...new Set([...inheritedOutline.tags, ...getStringList(locateKey('tags')).map((tag) => tag.replace(/^@/, ''))]),
    ],
    skip:
      skip === undefined
        ? inheritedOutline.skip
        : /^(false|no)$/i.test(String(skip))
          ? undefined
          : skip === true
            ? 'skipped'
            : String(skip),
    locks: [...inheritedOutline.locks, ...getStringList(locateKey('lock'))],
    use: isMap(use) ? { ...inheritedOutline.use, ...use } : inheritedOutline.use,
    contextOptionReferences: [
      ...inheritedOutline.contextOptionReferences,
      ...[scenarioNode, ...actorNodes].flatMap((node) => findVariableReferences(locateValue(node, ['use']))),
    ],
    actors: parseActors(scenarioNode, inheritedOutline.actors, context),
    login: parseLogin(locateKey('session'), context) ?? inheritedOutline.login,
    vars: [...inheritedOutline.vars, ...parseVariableDefinitions(locateKey('vars'))],
    steps: [
      ...inheritedOutline.steps,
      ...parseSteps(locateKey('before'), context),
      ...parseSteps(locateKey('steps'), context),
    ],
    overlays: [...parseOverlays(locateKey('overlays'), context), ...inheritedOutline.overlays],
    after: [parseSteps(locateKey('after'), context), ...inheritedOutline.after].filter((steps) => steps.length > 0),
  };
}
