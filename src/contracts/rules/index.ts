import {
  actionAddedRule,
  actionDisabledRule,
  actionMovedRule,
  actionRemovedRule,
  actionRenamedRule,
  confirmAddedRule,
  confirmRemovedRule,
} from './actions.ts';
import {
  dialogAddedRule,
  dialogRemovedRule,
  formAddedRule,
  formRemovedRule,
  sectionAddedRule,
  sectionRemovedRule,
} from './containers.ts';
import { entityAddedRule, entityRemovedRule } from './entities.ts';
import {
  fieldAddedRule,
  fieldNowOptionalRule,
  fieldNowRequiredRule,
  fieldRemovedRule,
  fieldRenamedRule,
  fieldTypeChangedRule,
  optionAddedRule,
  optionRemovedRule,
  requiredFieldAddedRule,
} from './fields.ts';
import { labelChangedRule } from './labels.ts';
import type { DriftRule } from './rule.ts';
import { routeChangedRule, screenAddedRule, screenRemovedRule } from './screens.ts';

export const DRIFT_RULES: DriftRule[] = [
  screenRemovedRule,
  routeChangedRule,
  actionRemovedRule,
  actionRenamedRule,
  actionDisabledRule,
  formRemovedRule,
  dialogRemovedRule,
  fieldRemovedRule,
  fieldRenamedRule,
  fieldTypeChangedRule,
  fieldNowRequiredRule,
  requiredFieldAddedRule,
  confirmRemovedRule,
  optionRemovedRule,
  labelChangedRule,
  actionMovedRule,
  sectionRemovedRule,
  entityRemovedRule,
  confirmAddedRule,
  screenAddedRule,
  sectionAddedRule,
  formAddedRule,
  dialogAddedRule,
  actionAddedRule,
  fieldAddedRule,
  optionAddedRule,
  entityAddedRule,
  fieldNowOptionalRule,
];
