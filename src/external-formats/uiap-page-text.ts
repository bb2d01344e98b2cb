// Formats a PageContract, or its changes, as a compact text form of the UIAP page graph for a language model.
// All page-controlled text is JSON-quoted.
import type { PageContract } from '../model/page-contract.ts';

import { getRoute } from '../shared/route.ts';
import { isSameName, quoteText, truncateText } from '../shared/text.ts';
import { deltaOf, type GraphEntry, listGraphEntries } from './uiap-graph-delta.ts';
import { buildPageGraph, type GraphElement, type GraphScope, type PageGraph } from './uiap-page-graph.ts';

const MAX_ROW_COUNT = 40;
const MAX_OPTION_COUNT = 40;
const MAX_TEXT_LENGTH = 24_000;

const quoteTruncatedText = (text: string, maxLength = 120): string => quoteText(truncateText(text, maxLength));

function formatElement({ role, stableId, name, state, value, options, error }: GraphElement): string {
  const ellipsis = (options?.length ?? 0) > MAX_OPTION_COUNT ? ',…' : '';
  const segments = [
    role.replace(/[^\w-]/g, ''),
    quoteTruncatedText(stableId, 200),
    name && !isSameName(name, stableId) && `(${quoteTruncatedText(name)})`,
    !state.enabled && 'disabled',
    ...(state.flags ?? []),
    options && `[${options.slice(0, MAX_OPTION_COUNT).map((option) => quoteTruncatedText(option))}${ellipsis}]`,
    value?.length && `=${[value].flat().map((item) => quoteTruncatedText(item))}`,
    error !== undefined && `invalid ${quoteTruncatedText(error)}`,
  ];
  return segments.filter(Boolean).join(' ');
}

function formatScope({ kind, name, texts }: Omit<GraphScope, 'elements'>): string {
  if (texts) return `row ${quoteTruncatedText(texts.join(' | '), 200)}`;
  return name ? `${kind} ${quoteTruncatedText(name)}` : kind;
}

/** Returns one line per scope, listing its elements that occur in `entries`. */
function formatEntries(entries: GraphEntry[], graph: PageGraph): string[] {
  const scopes = new Map(graph.documents.flatMap((document) => document.scopes).map((scope) => [scope.id, scope]));
  const elementsByScope = new Map<GraphScope, string[]>();
  for (const entry of entries) {
    const scope = scopes.get('scope' in entry ? entry.scope.id : entry.in) as GraphScope;
    if (!elementsByScope.has(scope)) elementsByScope.set(scope, []);
    if ('element' in entry) elementsByScope.get(scope)?.push(formatElement(entry.element));
  }
  let rowCount = 0;
  const lines = [...elementsByScope].flatMap(([scope, elements]) => {
    if ((scope.texts && ++rowCount > MAX_ROW_COUNT) || (scope.kind === 'page' && elements.length === 0)) return [];
    return elements.length > 0 ? `${formatScope(scope)}: ${elements.join('; ')}` : formatScope(scope);
  });
  return rowCount > MAX_ROW_COUNT ? [...lines, `${rowCount - MAX_ROW_COUNT} more rows`] : lines;
}

function formatRoute({ route }: PageGraph): string {
  return `at ${quoteTruncatedText(getRoute(route.url), 200)} screen ${quoteTruncatedText(route.routeId)} ${quoteTruncatedText(route.heading)}`;
}

function formatChanges(previousGraph: PageGraph, currentGraph: PageGraph): string[] {
  const { route, removed, put: upsertedEntries } = deltaOf(previousGraph, currentGraph);
  const removedKeys = new Set(removed);
  const removedEntries = listGraphEntries(previousGraph).filter(
    (entry) => removedKeys.has(entry.key) && !('in' in entry && removedKeys.has(entry.in)),
  );
  const removedLabels = removedEntries.map((entry) =>
    'scope' in entry ? formatScope(entry.scope) : quoteTruncatedText(entry.element.stableId),
  );
  const lines = [
    ...(route ? [formatRoute(currentGraph)] : []),
    ...(removedEntries.length > 0 ? [`gone: ${removedLabels.join('; ')}`] : []),
    ...formatEntries(upsertedEntries, currentGraph),
  ];
  return lines.length > 0 ? ['Changes to the page:', ...lines] : ['The page has not changed.'];
}

/** Formats `page` in full, or its changes since `previousPage` if that text is shorter. */
export function formatPageText(page: PageContract, previousPage?: PageContract): string {
  const graph = buildPageGraph(page);
  const fullText = ['The whole page:', formatRoute(graph), ...formatEntries(listGraphEntries(graph), graph)].join('\n');
  const changesText = previousPage ? formatChanges(buildPageGraph(previousPage), graph).join('\n') : fullText;
  return truncateText(changesText.length < fullText.length ? changesText : fullText, MAX_TEXT_LENGTH);
}
