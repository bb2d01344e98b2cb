// A dialog or action sheet that a select opens in place of a list.
import { filterOutermostElements, queryAll } from '../../dom/tree.ts';
import { isVisible } from '../../dom/visibility.ts';
import { getAccessibleName } from '../../read/names.ts';

export const OPTION_DIALOG_SELECTOR = 'dialog,[role=dialog],[role=alertdialog],[aria-modal=true]';

const BUTTON_SELECTOR = 'button:not([role]),[role=button],input[type=submit]';
const CONFIRM_PATTERN = /^(ok|okay|done|apply|confirm|save|select|choose|set|确定|確定|확인|aceptar|valider|fertig)$/i;
const CANCEL_PATTERN = /^(cancel|close|dismiss|back|×|✕|取消|キャンセル|취소|cancelar|annuler|abbrechen)$/i;

export function findConfirmButton(dialog: Element): Element | undefined {
  const buttons = getButtons(dialog);
  const submitButtons = buttons.filter((button) => button.matches('[type=submit]') && !isCancelButton(button));
  return buttons.findLast(isConfirmButton) ?? (submitButtons.length === 1 ? submitButtons[0] : undefined);
}

export function findCloseButton(dialog: Element): Element | undefined {
  return getButtons(dialog).find(isCancelButton);
}

/** Returns the buttons of an action sheet that each select an option. */
export function getOptionButtons(dialog: Element): Element[] {
  return getButtons(dialog).filter((button) => !isConfirmButton(button) && !isCancelButton(button));
}

function getButtons(dialog: Element): Element[] {
  return filterOutermostElements(queryAll(BUTTON_SELECTOR, dialog).filter(isVisible));
}

function isConfirmButton(button: Element): boolean {
  return CONFIRM_PATTERN.test(getAccessibleName(button));
}

function isCancelButton(button: Element): boolean {
  return CANCEL_PATTERN.test(getAccessibleName(button));
}
