// Builders of `PageContract` values, the output of the injected script, for tests that run without a browser.

import { createEmptyContracts } from '../../../src/contracts/contracts.ts';
import { applyCrawledPages } from '../../../src/contracts/snapshot.ts';
import type { ContractNode, PageContract } from '../../../src/model/page-contract.ts';

export const createAction = (name, overrides = {}): ContractNode => ({
  kind: 'action',
  role: 'button',
  states: [],
  name,
  ...overrides,
});
export const createField = (name, overrides = {}): ContractNode => ({
  kind: 'field',
  type: 'text',
  required: false,
  states: [],
  name,
  ...overrides,
});
export const createContainer = (kind, name, children = [], overrides = {}): ContractNode => ({
  kind,
  name,
  children,
  ...overrides,
});
export const createRow = (texts, children): ContractNode => ({ kind: 'entity', type: 'row', texts, children });

export function createPage(nodes: ContractNode[], declaredId: string | undefined = 'home', path = '/'): PageContract {
  return { screen: { declaredId, heading: '', title: '', url: `http://app.test${path}` }, nodes, modal: false };
}

export const createContracts = (...pages: PageContract[]) =>
  applyCrawledPages(createEmptyContracts(), pages, { name: 'test', isComplete: true });
