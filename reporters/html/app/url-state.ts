/** The report's view state, stored in the URL hash so that every view is addressable by URL. */
export type UrlState = Partial<Record<'view' | 'scenario' | 'screen' | 'q' | 'status' | 'project' | 'tag', string>>;

export function readUrlState(): UrlState {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function buildHref(urlState: UrlState): string {
  return `#${new URLSearchParams(Object.entries(urlState).filter(([, value]) => value))}`;
}

/** Merges `changes` into the URL without adding a history entry. */
export function updateUrlState(changes: UrlState): void {
  location.replace(buildHref({ ...readUrlState(), ...changes }));
}
