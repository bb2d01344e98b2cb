export interface Patch {
  file: string;
  find: string;
  replace: string;
}

/** The source files of the example app, by short name. */
const SOURCE_FILES = {
  model: 'model.ts',
  server: 'server/server.ts',
  accountApi: 'server/account.ts',
  customerApi: 'server/customers.ts',
  styles: 'client/styles.css',
  app: 'client/app.tsx',
  api: 'client/lib/api.ts',
  action: 'client/lib/action.ts',
  money: 'client/lib/account.ts',
  formState: 'client/lib/form.ts',
  router: 'client/lib/router.ts',
  buttons: 'client/ui/buttons.tsx',
  fields: 'client/ui/fields.tsx',
  layout: 'client/ui/layout.tsx',
  toasts: 'client/ui/toasts.tsx',
  activity: 'client/screens/customer-activity.tsx',
  deletion: 'client/screens/customer-delete.tsx',
  detail: 'client/screens/customer-detail.tsx',
  form: 'client/screens/customer-form.tsx',
  list: 'client/screens/customer-list.tsx',
  settings: 'client/screens/settings.tsx',
};

export function createPatch(fileKey: keyof typeof SOURCE_FILES, searchText: string, replacementText: string): Patch {
  return { file: SOURCE_FILES[fileKey], find: searchText, replace: replacementText };
}

export function createStylePatch(css: string): Patch {
  return createPatch('styles', '@keyframes rise', `${css}\n@keyframes rise`);
}
