// The app's next release, for the drift demo. Only the renamed action fails a scenario; drift reports all six changes.
export default [
  { file: 'client/screens/customer-list.tsx', find: '"export-customers"', replace: '"download-customers"' },
  { file: 'client/screens/customer-delete.tsx', find: ' data-ai-confirm>', replace: '>' },
  { file: 'client/screens/customer-form.tsx', find: 'Save customer', replace: 'Save' },
  { file: 'model.ts', find: ", GBP: 'Pound sterling'", replace: '' },
  { file: 'client/screens/settings.tsx', find: 'label="Your name" required', replace: 'label="Your name"' },
  {
    file: 'client/screens/customer-list.tsx',
    find: '<Link name="new-customer"',
    replace:
      '<Link name="import-customers" href="/customers/new" className="button">Import</Link><Link name="new-customer"',
  },
];
