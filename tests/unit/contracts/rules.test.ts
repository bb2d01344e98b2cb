import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { formatDriftMarkdown } from '../../../reporters/drift/markdown.ts';
import { diffContracts } from '../../../src/contracts/compare/diff-contracts.ts';
import { DRIFT_RULES } from '../../../src/contracts/rules/index.ts';
import { createAction, createContainer, createContracts, createField, createPage } from './page-builders.ts';

const diffPages = (baselinePages, currentPages, overrides = []) =>
  diffContracts(createContracts(...currentPages), {
    contracts: createContracts(...baselinePages),
    getTestSteps: () => [],
    overrides,
  });
const formatChanges = (changes) => changes.map(({ severity, rule, target }) => `${severity} ${rule} ${target}`);
const createPages = (...nodes) => [createPage(nodes)];

const createSaveAction = (overrides = {}) => createAction('Save', { declaredId: 'save', ...overrides });
const createPlanField = (...options) => createField('Plan', { type: 'select', options });
const form = createContainer('form', 'Order', [createField('City', { required: true }), createAction('Send')]);
const dialog = createContainer('dialog', 'Help', [createAction('Close')]);
const paymentsTable = createContainer('table', '', [], { entity: 'payment' });

const CASES_BY_RULE_ID = {
  'screen-removed': [
    [createPage([]), createPage([createSaveAction()], 'audit', '/audit')],
    createPages(),
    'breaking audit',
  ],
  'route-changed': [[createPage([], 'home', '/a')], [createPage([], 'home', '/b')], 'breaking home'],
  'action-removed': [createPages(createAction('Export to CSV')), createPages(), 'breaking export-to-csv'],
  'action-renamed': [
    createPages(createSaveAction()),
    createPages(createSaveAction({ declaredId: 'store' })),
    'breaking save',
  ],
  'action-disabled': [
    createPages(createSaveAction()),
    createPages(createSaveAction({ states: ['disabled'] })),
    'breaking save',
  ],
  'form-removed': [createPages(form), createPages(), 'breaking order'],
  'dialog-removed': [createPages(dialog), createPages(), 'breaking help'],
  'field-removed': [createPages(createField('City', { testId: 'town' })), createPages(), 'breaking town'],
  'field-renamed': [
    createPages(createField('Zip'), createField('City')),
    createPages(createField('Postcode'), createField('City')),
    'breaking zip',
  ],
  'field-type-changed': [
    createPages(createField('Day')),
    createPages(createField('Day', { type: 'date' })),
    'breaking day',
  ],
  'field-now-required': [
    createPages(createField('Day')),
    createPages(createField('Day', { required: true })),
    'breaking day',
  ],
  'required-field-added': [createPages(), createPages(createField('Day', { required: true })), 'breaking day'],
  'confirm-removed': [
    createPages(createSaveAction({ confirm: true })),
    createPages(createSaveAction()),
    'breaking save',
  ],
  'option-removed': [createPages(createPlanField('Free', 'Pro')), createPages(createPlanField('Free')), 'warning plan'],
  'label-changed': [createPages(createSaveAction()), createPages(createSaveAction({ name: 'Keep' })), 'warning save'],
  'action-moved': [
    createPages(createContainer('section', 'Top', [createSaveAction()]), createContainer('section', 'End')),
    createPages(createContainer('section', 'Top'), createContainer('section', 'End', [createSaveAction()])),
    'warning save',
  ],
  'section-removed': [createPages(createContainer('section', 'Tips')), createPages(), 'warning tips'],
  'entity-removed': [createPages(paymentsTable), createPages(), 'warning payment'],
  'confirm-added': [createPages(createSaveAction()), createPages(createSaveAction({ confirm: true })), 'warning save'],
  'screen-added': [createPages(), [createPage([]), createPage([createSaveAction()], 'audit', '/audit')], 'info audit'],
  'section-added': [
    createPages(createSaveAction()),
    createPages(createContainer('section', 'Tips', [createSaveAction()])),
    'info tips',
  ],
  'form-added': [createPages(), createPages(form), 'info order'],
  'dialog-added': [createPages(), createPages(dialog), 'info help'],
  'action-added': [createPages(), createPages(createSaveAction()), 'info save'],
  'field-added': [createPages(), createPages(createField('Day')), 'info day'],
  'option-added': [createPages(createPlanField('Free')), createPages(createPlanField('Free', 'Pro')), 'info plan'],
  'entity-added': [createPages(), createPages(paymentsTable), 'info payment'],
  'field-now-optional': [
    createPages(createField('Day', { required: true })),
    createPages(createField('Day')),
    'info day',
  ],
};

test.each(DRIFT_RULES.map(({ id }) => id))('%s is the only finding for its change, and is documented', (id) => {
  const [baselinePages, currentPages, expected] = CASES_BY_RULE_ID[id];
  expect(formatChanges(diffPages(baselinePages, currentPages))).toEqual([expected.replace(' ', ` ${id} `)]);
  expect(readFileSync('docs/contracts.md', 'utf8')).toContain(`\`${id}\``);
});

test('a link removed from a menu on several screens is a single finding', () => {
  const createScreens = (...links) =>
    ['a', 'b', 'c'].map((id) => createPage([createContainer('section', 'Menu', links)], id, `/${id}`));
  expect(diffPages(createScreens(createAction('Help')), createScreens())).toMatchObject([
    { target: 'help', screen: 'a', alsoOn: ['b', 'c'] },
  ]);
});

test('the first matching override sets the severity', () => {
  const overrides = [
    { target: 'beta-*', severity: 'ignore' },
    { rule: 'action-removed', screen: 'home', severity: 'info' },
  ];
  const baselinePages = createPages(createAction('Beta tools'), createSaveAction(), createField('Day'));
  expect(formatChanges(diffPages(baselinePages, createPages(), overrides))).toEqual([
    'breaking field-removed day',
    'info action-removed save',
  ]);
});

test('page text is escaped in the Markdown report', () => {
  const changes = diffPages(createPages(createAction('<img src=x> | [a](http://b.test) @team')), createPages());
  expect(formatDriftMarkdown({ version: 1, changes, compared: true, failed: true, notes: [] })).not.toMatch(
    /[^\\]<img|[^\\]\| \\?\[a|[^\\]\]\(|@team/,
  );
});
