// An option of a search box may navigate to its record, and then never becomes the value of the field.
import { isDocumentUnloading } from '../../event-buffer.ts';

/** The route at which an option of each control was clicked, during its latest fill. */
const selectionRoutes = new WeakMap<Element, string>();

/** Excludes the query, which a filter changes without leaving its page. */
const getRoute = (): string => `${location.pathname}${location.hash}`.split('?')[0] as string;

export function recordOptionClick(control: Element): void {
  selectionRoutes.set(control, getRoute());
}

export function clearOptionClick(control: Element): void {
  selectionRoutes.delete(control);
}

export function hasNavigatedAfterSelection(control: Element): boolean {
  const route = selectionRoutes.get(control);
  return (
    route !== undefined && (isDocumentUnloading() || (control.matches('input:read-write') && route !== getRoute()))
  );
}
