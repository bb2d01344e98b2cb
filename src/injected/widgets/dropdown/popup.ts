import {
  containsElement,
  filterOutermostElements,
  findClosest,
  getAncestors,
  getFocusedElement,
  getReferencedElements,
  queryAll,
} from '../../dom/tree.ts';
import { getCachedStyle, isVisible } from '../../dom/visibility.ts';
import { skipAnimations } from '../../pending-work/fast-forward.ts';
import { getFieldWrappers } from '../../read/form-items.ts';
import { pollUntilIdle, waitForWidgetUpdate } from '../waiting.ts';
import type { InputActions } from '../widget.ts';
import { recordOptionLabels } from './caption.ts';
import { getChips, getFieldContainer, hasNoRole } from './displayed-values.ts';
import { findCloseButton, findConfirmButton, OPTION_DIALOG_SELECTOR } from './option-dialog.ts';
import { getListOptions, OPTION_SELECTOR, type Option } from './options.ts';

const ARIA_LIST_SELECTOR = '[role=listbox],[role=menu],[role=tree]';
const LIST_SELECTOR = [
  `${ARIA_LIST_SELECTOR},ul`,
  ...['dropdown', 'menu', 'options', 'suggest', 'results', 'popup'].map((word) => `[class*=${word} i]`),
].join();
/** The maximum wait for a popup's closing animation. */
const CLOSE_TIMEOUT_MS = 600;

/** Returns the nearest positioned ancestor of `element` that does not contain `control`. */
export function findPopupLayer(element: Element, control: Element): Element | undefined {
  return getAncestors(element).find(
    (candidate) => /absolute|fixed/.test(getCachedStyle(candidate).position) && !containsElement(candidate, control),
  );
}

export function isEditableInput(element: Element | null): element is HTMLInputElement {
  return Boolean(element?.matches(':is(input,textarea):read-write:not([aria-readonly=true],[inputmode=none])'));
}

/** The popup of one dropdown, for the duration of one fill. */
export class Popup {
  readonly control: Element;
  readonly input: InputActions;
  /** Every option that the popup has rendered so far. */
  readonly optionsByLabel = new Map<string, Option>();
  private readonly listSelector: string;
  private readonly initiallyVisibleLists: Set<Element>;
  /** Set once `aria-expanded` has been true. From then on, that attribute decides whether the popup is open. */
  private usesAriaExpanded = false;
  private lastList?: Element;
  /** True from the click on the control until the click on an option. */
  private isOpening = false;
  private dialog?: Element;
  private clickedLabel?: string;

  constructor(control: Element, input: InputActions) {
    this.control = control;
    this.input = input;
    // The list of a control without a role may be any floating box.
    this.listSelector = hasNoRole(control) ? `${LIST_SELECTOR},div` : LIST_SELECTOR;
    this.initiallyVisibleLists = new Set(
      queryAll(`${this.listSelector},${OPTION_DIALOG_SELECTOR}`).filter((list) => list.checkVisibility()),
    );
  }

  isOpen(): boolean {
    return this.isExpanded() || this.findList() !== undefined;
  }

  findList(): Element | undefined {
    if (!this.isExpanded() && this.usesAriaExpanded) return undefined;
    const list = this.findLinkedList() ?? this.findDialogList() ?? this.findUnlinkedList();
    this.lastList = list ?? this.lastList;
    return list;
  }

  /** Returns the dialog that appeared when the control was opened. One that a selection opens belongs to the app. */
  findDialog(): Element | undefined {
    const isNewDialog = (dialog: Element): boolean =>
      !this.initiallyVisibleLists.has(dialog) && !containsElement(dialog, this.control);
    const candidates = this.isOpening
      ? queryAll(OPTION_DIALOG_SELECTOR).filter(isNewDialog)
      : [this.dialog ?? []].flat();
    const dialog = candidates.findLast((candidate) => {
      skipAnimations(candidate);
      return isVisible(candidate);
    });
    this.dialog = dialog ?? this.dialog;
    return dialog;
  }

  beginOptionClick(label: string): void {
    this.isOpening = false;
    this.clickedLabel = label;
  }

  /** Applies the selection of a dialog, and waits for the dialog to close. */
  async confirmDialog(): Promise<void> {
    const dialog = this.findDialog();
    // An app may reuse the element for a question of its own, which the scenario must answer.
    if (!dialog || !getListOptions(dialog).some(({ label }) => label === (this.clickedLabel ?? label))) return;
    const waitUntilClosed = (): Promise<boolean | undefined> => pollUntilIdle(this.input, () => !this.findDialog());
    const confirmButton = findConfirmButton(dialog);
    if (!confirmButton && (await waitUntilClosed())) return;
    // Without a confirm button, each click has already applied its option.
    const button = confirmButton ?? findCloseButton(dialog);
    if (!button) return;
    await this.input.clickElement(button);
    if (!(await waitUntilClosed())) this.input.failStep('has a dialog that stays open after the selection');
  }

  getOptions(): Option[] {
    const list = this.findList();
    const options = list ? getListOptions(list) : [];
    for (const option of options) this.optionsByLabel.set(option.label, option);
    recordOptionLabels(this.control, [...this.optionsByLabel.keys()]);
    return options;
  }

  /** Returns the control itself if it is editable, else an input in it or in its popup. */
  findSearchInput(): HTMLInputElement | undefined {
    const list = this.findList();
    const searchRoots = [
      this.control,
      ...(list ? [this.findDialog() ?? findPopupLayer(list, this.control) ?? list] : []),
    ];
    const inputs = searchRoots.flatMap((candidate) => queryAll('input,textarea', candidate)).filter(isVisible);
    return [this.control, ...inputs].find(isEditableInput);
  }

  async openList(): Promise<void> {
    const { control, input } = this;
    if (this.isOpen()) return;
    this.isOpening = true;
    // A wrapper without a role may be wider than its button.
    const innerButton = hasNoRole(control) ? control.querySelector(':scope > button') : null;
    const container = innerButton ?? getFieldContainer(control);
    // A click at the center of the container could remove a chip.
    if (isEditableInput(control) || getChips(control).length === 0) {
      await input.clickElement(isEditableInput(control) && isVisible(control) ? control : container);
      if (await pollUntilIdle(input, () => this.isOpen())) return;
    }
    (control as HTMLElement).focus();
    if (getFocusedElement() === control && control.matches('input')) await input.pressKey('ArrowDown');
    else if (getChips(control).length > 0) await input.clickElement(container);
  }

  /** Closes the list. Escape is the final fallback, because it may also close the dialog that contains the field. */
  async closeList(): Promise<void> {
    const { control, input } = this;
    const isPopupClosed = (): boolean => !this.isOpen();
    if (!isPopupClosed() && control.matches(':focus-within')) {
      (getFocusedElement() as HTMLElement).blur();
      await waitForWidgetUpdate(input);
      if (control.matches('input')) await pollUntilIdle(input, isPopupClosed, CLOSE_TIMEOUT_MS / 2);
      if (!isPopupClosed()) (control as HTMLElement).focus();
    }
    if (!isPopupClosed() && this.isFloating()) await input.pressKey('Escape');
    const { lastList } = this;
    if (!lastList) return;
    // A closing popup restores focus, which would blur the next field, and the next fill would take it for an open one.
    const isListHidden = (): boolean => {
      skipAnimations(lastList);
      return !lastList.isConnected || !isVisible(lastList);
    };
    if (
      !control.matches('input') &&
      !isPopupClosed() &&
      this.isFloating() &&
      !(await pollUntilIdle(input, isPopupClosed, CLOSE_TIMEOUT_MS))
    )
      await input.clickElement(control);
    await pollUntilIdle(input, isListHidden, CLOSE_TIMEOUT_MS);
    await waitForWidgetUpdate(input);
  }

  private isFloating(): boolean {
    const list = this.findList();
    return list !== undefined && findPopupLayer(list, this.control) !== undefined;
  }

  /**
   * Returns the elements that may have the ARIA state attributes, including the wrapper in ARIA 1.1 and a descendant in
   * a custom select.
   */
  private getAriaOwners(): Element[] {
    const { control } = this;
    return [control, findClosest(control, '[role=combobox]') ?? control, ...queryAll('[role=combobox]', control)];
  }

  private isExpanded(): boolean {
    const isExpanded = this.getAriaOwners().some((candidate) => candidate.ariaExpanded === 'true');
    this.usesAriaExpanded ||= isExpanded;
    return isExpanded;
  }

  private findLinkedList(): Element | undefined {
    const linkedLists = this.getAriaOwners()
      .flatMap((candidate) => [
        ...getReferencedElements(candidate, 'aria-controls'),
        ...getReferencedElements(candidate, 'aria-owns'),
      ])
      .filter((candidate) => !containsElement(candidate, this.control) && !containsElement(this.control, candidate));
    for (const list of linkedLists) {
      skipAnimations(list);
      if (isVisible(list)) return list;
      // A virtual list may render zero-size options for screen readers beside the visible ones.
      const layer =
        list.querySelector(OPTION_SELECTOR) && list.checkVisibility() ? findPopupLayer(list, this.control) : undefined;
      if (layer && isVisible(layer)) return layer;
    }
    return undefined;
  }

  private findDialogList(): Element | undefined {
    const dialog = this.findDialog();
    return dialog && (queryAll(ARIA_LIST_SELECTOR, dialog).find(isVisible) ?? dialog);
  }

  /** Returns a list that was rendered after the fill started, or a floating list near the control. */
  private findUnlinkedList(): Element | undefined {
    const { control } = this;
    const wrapper = getFieldWrappers(control).at(-1) ?? control;
    const removeButtons = getChips(control).map(({ removeButton }) => removeButton);
    // A class such as `dropdown` is also on the arrow icon.
    const hasContent = (list: Element): boolean =>
      list.matches(ARIA_LIST_SELECTOR) || /\p{L}|\p{N}/u.test(list.textContent);
    const belongsToControl = (list: Element): boolean =>
      !this.initiallyVisibleLists.has(list) ||
      (hasContent(list) &&
        list.matches(LIST_SELECTOR) &&
        (containsElement(wrapper, list) || (this.usesAriaExpanded && list.role === 'listbox')) &&
        (findPopupLayer(list, control) !== undefined || (list.role === 'listbox' && !containsElement(control, list))));
    const lists = queryAll(this.listSelector).filter(
      (list) =>
        list.checkVisibility() &&
        ![control, ...removeButtons].some((candidate) => containsElement(list, candidate)) &&
        // A plain box that appears after the selection is something else, such as a toast.
        (this.isOpening || list === this.lastList || list.matches(LIST_SELECTOR)) &&
        belongsToControl(list) &&
        !this.belongsToOtherControl(list) &&
        isVisible(list),
    );
    const ariaLists = lists.filter((list) => list.matches(ARIA_LIST_SELECTOR));
    const isNestedOrFloating = (list: Element): boolean =>
      (containsElement(wrapper, list) && list.matches(LIST_SELECTOR)) || findPopupLayer(list, control) !== undefined;
    const candidates = filterOutermostElements(ariaLists.length > 0 ? ariaLists : lists.filter(isNestedOrFloating));
    return candidates.findLast((list) => !this.initiallyVisibleLists.has(list)) ?? candidates.find(isNestedOrFloating);
  }

  private belongsToOtherControl(list: Element): boolean {
    const id = CSS.escape(list.id);
    const owners = id ? queryAll(`[aria-controls~="${id}"],[aria-owns~="${id}"]`) : [];
    const isInsideControl = (owner: Element): boolean =>
      this.getAriaOwners().some((candidate) => containsElement(candidate, owner));
    return owners.some((owner) => owner.matches('[role=combobox],[aria-haspopup]')) && !owners.some(isInsideControl);
  }
}
