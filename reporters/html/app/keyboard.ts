const OFFSET_BY_KEY: Record<string, number> = { j: 1, k: -1, ArrowDown: 1, ArrowUp: -1 };

function moveListSelection(offset: number): void {
  const links = [...document.querySelectorAll<HTMLElement>('.list a')];
  const focusedIndex = links.indexOf(document.activeElement as HTMLElement);
  const nextLink = links[(focusedIndex >= 0 ? focusedIndex : links.findIndex((link) => link.ariaCurrent)) + offset];
  nextLink?.focus();
  nextLink?.click();
}

/**
 * `/` focuses the search input. `j` and `k` move the list selection; the arrow keys do so only if the list has focus.
 */
export function handleKeyDown(event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches('[type=search], select')) return;
  const offset = OFFSET_BY_KEY[event.key];
  if (event.key === '/') document.querySelector<HTMLElement>('[type=search]')?.focus();
  else if (offset && (event.key.length === 1 || target.closest('.list'))) moveListSelection(offset);
  else return;
  event.preventDefault();
}
