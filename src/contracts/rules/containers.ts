import { createAdditionRule, createRemovalRule } from './rule-factories.ts';

export const formAddedRule = createAdditionRule('form');

export const formRemovedRule = createRemovalRule('form', 'breaking');

export const dialogAddedRule = createAdditionRule('dialog');

export const dialogRemovedRule = createRemovalRule('dialog', 'breaking');

export const sectionAddedRule = createAdditionRule('section');

export const sectionRemovedRule = createRemovalRule('section', 'warning');
