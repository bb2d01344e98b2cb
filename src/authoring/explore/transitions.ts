// Selects the actions of a page that the crawler may execute.

import { stripNumbers, stripValues } from '../../contracts/normalize/strip-data.ts';
import type { SettingsSource } from '../../driver/load-manifest.ts';
import { evaluatePolicy } from '../../driver/policy.ts';
import type { InspectedControl, InspectedNode, Inspection } from '../../injected/authoring/protocol.ts';
import { listNodeNames } from '../../model/page-contract.ts';
import type { TargetQuery } from '../../model/target-query.ts';
import { hasSubmitKeyword, isDestructiveName, isDestructiveUrl } from './destructive-actions.ts';

const NON_HTML_EXTENSION_PATTERN =
  /\.(pdf|zip|gz|tgz|csv|xlsx?|docx?|png|jpe?g|gif|svg|webp|mp[34]|json|xml|txt|ics|exe|dmg)$/i;
const SHARED_LANDMARK_ROLES = ['navigation', 'banner', 'contentinfo', 'complementary'];

type ContainerNode = Extract<InspectedNode, { children: unknown }>;
type InspectedAction = InspectedControl & { kind: 'action' };

export interface CrawlTransition {
  query?: TargetQuery;
  /** Identifies the action within its screen. The same action in different rows has the same key. */
  key: string;
  /** The destination, if the action is a link to a page. */
  url?: string;
  /** True if the action is inside a landmark that all screens share, such as the navigation, header or footer. */
  isShared: boolean;
  /** The reason that the crawler must not execute the action. Undefined if the action is allowed. */
  skipReason?: string;
  name: string;
}

export function* walkInspectedNodes(
  nodes: InspectedNode[],
  ancestors: ContainerNode[] = [],
): Generator<[InspectedNode, ContainerNode[]]> {
  for (const node of nodes) {
    yield [node, ancestors];
    if ('children' in node) yield* walkInspectedNodes(node.children, [...ancestors, node]);
  }
}

function getLinkDestination({ href }: InspectedAction, currentUrl: string): URL | undefined {
  if (!href || !URL.canParse(href) || href.startsWith('javascript:')) return undefined;
  const url = new URL(href);
  if (!/^#!?\//.test(url.hash)) url.hash = '';
  return url.href === currentUrl || url.href === currentUrl.replace(/#.*/, '') ? undefined : url;
}

export function getSkipReason(
  action: InspectedAction,
  { screen }: Inspection,
  project: SettingsSource,
): string | undefined {
  const names = listNodeNames(action);
  const decision = evaluatePolicy(project, {
    action,
    names,
    confirm: action.confirm ?? false,
    screen,
  });
  if (action.confirm) return 'marked as dangerous';
  if (decision !== 'allow') return `the policy decision is ${decision}`;
  const isDangerous =
    names.some(isDestructiveName) || (URL.canParse(action.href ?? '') && isDestructiveUrl(action.href ?? ''));
  return isDangerous ? 'matches a destructive keyword' : undefined;
}

/**
 * Returns true if `action` probably only reveals UI, such as a dialog. A button that is unnamed, or inside a dialog or
 * a form, is assumed to change data.
 */
function canRevealContent(action: InspectedAction, ancestors: ContainerNode[]): boolean {
  if (action.submits || action.role === 'option' || /^menuitem./.test(action.role)) return false;
  if (action.role === 'tab') return !action.states.includes('selected');
  if (action.states.includes('expanded') || listNodeNames(action).some(hasSubmitKeyword)) return false;
  return (
    action.opens || (/\p{L}/u.test(action.name) && !ancestors.some(({ kind }) => kind === 'dialog' || kind === 'form'))
  );
}

export function findTransitions(inspection: Inspection, project: SettingsSource): CrawlTransition[] {
  const currentUrl = new URL(inspection.screen.url);
  return [...walkInspectedNodes(inspection.nodes)].flatMap(([node, ancestors]): CrawlTransition[] => {
    if (node.kind !== 'action' || node.transient || node.states.includes('disabled')) return [];
    if (ancestors.some(({ kind }) => kind === 'frame')) return [];
    const url = getLinkDestination(node, currentUrl.href);
    const isCrawlable = url
      ? url.origin === currentUrl.origin && !NON_HTML_EXTENSION_PATTERN.test(url.pathname)
      : node.query && canRevealContent(node, ancestors);
    const skipReason = getSkipReason(node, inspection, project);
    if (!isCrawlable && !skipReason) return [];
    const rowTexts = ancestors.flatMap((ancestor) =>
      ancestor.kind === 'entity' && ancestor.texts.length > 1 ? ancestor.texts : [],
    );
    const name = node.declaredId ?? stripValues(stripNumbers(node.name), rowTexts);
    const ancestorKeys = ancestors.map((ancestor) =>
      ancestor.kind === 'entity' ? ancestor.type : `${ancestor.kind} ${stripNumbers(ancestor.name)}`,
    );
    const isShared = ancestors.some(
      (ancestor) => 'role' in ancestor && SHARED_LANDMARK_ROLES.includes(ancestor.role ?? ''),
    );
    return [
      {
        query: node.query,
        key: [...ancestorKeys, node.role, name].join('\n'),
        url: url?.href,
        isShared,
        skipReason,
        name,
      },
    ];
  });
}
