// Distinguishes navigations from the browser's toolbar and address bar from those that the page starts.
import type { RecordedInput } from '../protocol.ts';
import { stopFieldEdit } from './active-field.ts';
import { beginUserAction, recordUserInput } from './user-input.ts';

type NavigationKind = (RecordedInput & { type: 'navigation' })['navigationKind'];

function getTraversalDirection(sourceIndex = -1, destinationIndex = -1): NavigationKind {
  if (sourceIndex < 0 || destinationIndex < 0) return 'open';
  return destinationIndex < sourceIndex ? 'back' : 'forward';
}

function handleNavigateEvent({ destination, navigationType, userInitiated, sourceElement }: NavigateEvent): void {
  const isTraversal = navigationType === 'traverse';
  if (!userInitiated || (!isTraversal && (sourceElement || !destination.sameDocument))) {
    if (!destination.sameDocument) recordUserInput({ type: 'page-navigation-start' });
    return;
  }
  if (!destination.sameDocument) return;
  stopFieldEdit();
  beginUserAction();
  const navigationKind = isTraversal
    ? getTraversalDirection(navigation.currentEntry?.index, destination.index)
    : 'open';
  recordUserInput({
    type: 'navigation',
    navigationKind,
    url: destination.url,
    isNewDocument: false,
    hasReferrer: false,
  });
}

function recordDocumentLoad(): void {
  const { navigationType, from, entry } = navigation.activation ?? {};
  const traversal = navigationType === 'traverse' ? getTraversalDirection(from?.index, entry?.index) : undefined;
  const navigationKind = traversal ?? (navigationType === 'reload' ? 'reload' : 'open');
  recordUserInput({
    type: 'navigation',
    navigationKind,
    url: location.href,
    isNewDocument: true,
    hasReferrer: navigationType !== 'traverse' && navigationKind === 'open' && document.referrer !== '',
  });
}

export function recordNavigation(): void {
  if (window !== top) return;
  if (location.href !== 'about:blank') recordDocumentLoad();
  navigation.addEventListener('navigate', handleNavigateEvent);
}
