import { expect, test } from 'vitest';
import { isDocumentDestroyedError } from '../../../src/driver/browser-errors.ts';
import { attachNetworkListeners } from '../../../src/driver/network-events.ts';
import { APP_URL, createEventPipeline, createFakePage } from './fakes.ts';

test.each([
  ['net::ERR_ABORTED', undefined],
  ['NS_BINDING_ABORTED', undefined],
  ['cancelled', undefined],
  ['Load request cancelled', undefined],
  ['net::ERR_CONNECTION_RESET', 'navigation-failed'],
])('a navigation that ends with "%s" has the failure kind %s', async (errorText, expectedKind) => {
  const { internals, beginAction, takeFailure } = createEventPipeline();
  const page = createFakePage();
  attachNetworkListeners(page, internals);
  beginAction('next');
  page.emit('requestfailed', {
    failure: () => ({ errorText }),
    isNavigationRequest: () => true,
    existingResponse: () => null,
    method: () => 'GET',
    url: () => APP_URL,
    frame: () => page.mainFrame(),
  });
  expect((await takeFailure())?.kind).toBe(expectedKind);
});

test.each([
  ['Execution context was destroyed, most likely because of a navigation', true],
  ['Frame was detached', true],
  ['Frame has been detached.', true],
  ['Target page, context or browser has been closed', true],
  ['Error: The ticket has been closed', false],
  ['Error: Cannot navigate to the detached invoice', false],
])('"%s" means a destroyed document: %s', (message, isExpected) => {
  expect(isDocumentDestroyedError(new Error(`frame.evaluate: ${message}`))).toBe(isExpected);
});
