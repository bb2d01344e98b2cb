import type { FieldValue, TargetQuery } from '../../model/target-query.ts';
import type { FileChooserMode } from '../protocol.ts';
import type { Attempt, RetryResult } from '../retry.ts';

/** Reads and fills one kind of field. */
export interface Widget {
  /** The CSS selector of the elements that this widget may handle. */
  selector: string;
  /** True if the widget can match an element that is not a native control and has no ARIA role. */
  hasNoNativeRole?: boolean;
  /** Returns true if this widget handles `element`, which already matches `selector`. */
  matchesElement?(element: Element): boolean;
  /** Returns the field's type in the contract. */
  getType(field: Element): string;
  /** Returns the displayed value: text, `true` or `false`, the selected label, or a list of labels. */
  readValue(field: Element): FieldValue;
  /** Replaces `readValue` in a page contract and in the recorder, if that has side effects. The value may be incomplete. */
  readValuePassively?(field: Element): FieldValue;
  /** Returns the widget to use, if `query` and `value` may refer to only a part of `field`. */
  selectWidgetForQuery?(field: Element, query: TargetQuery, value?: FieldValue): Widget;
  /** Returns the element that receives keyboard input, if that is not `field`. */
  getFocusTarget?(field: Element): HTMLElement;
  /** Returns the option labels, if they are available without opening the field. */
  getOptionLabels?(field: Element): string[] | undefined;
  /** Returns the element that a user sees and clicks, if that is not `field`. */
  getHitTarget?(field: Element): Element;
  /** Returns true if `field` is listed only through its group, as a radio button is. */
  isGroupMember?(field: Element): boolean;
  isRequired?(field: Element): boolean;
  /** Returns the name that the field displays inside itself. */
  getCaption?(field: Element): string | undefined;
  /** Returns the labels that the contract lists in addition to the field's name. */
  getAliases?(field: Element): string[];
  /** Returns additional names, with the lowest priority. */
  getFallbackNames?(field: Element): string[];
  /** True if the field accepts typed text. It can then be filled key by key, and `readonly` blocks it. */
  acceptsText?: boolean;
  /** Removes the text of `field` before keys are typed, if a deletion in the DOM does not. */
  clearText?(field: Element, input: InputActions): Promise<void>;
  /** Called instead of `fillValue` after text was typed key by key. */
  onTextTyped?(field: Element): void;
  /** Returns true if `field` is read-only. Overrides the default check of the `readonly` attribute. */
  isReadOnly?(field: Element): boolean;
  /**
   * Returns true if the value of `field` equals `value`. Used by `expectField` if a value has several representations.
   */
  equalsValue?(field: Element, value: FieldValue): boolean;
  fillValue(field: Element, value: FieldValue, input: InputActions): Promise<void>;
  /** Returns true if the latest fill selected an option that left the page, so that there is no value to verify. */
  hasNavigated?(field: Element): boolean;
  /** Verifies a fill: returns true if `field` has `value`. `previousValue` is its value before the fill. */
  hasValue(field: Element, value: FieldValue, previousValue?: FieldValue): boolean;
}

/** The trusted input and polling operations available to widgets, bounded by the step timeout. */
export interface InputActions {
  /** True if the scenario submits the field, or presses a key in it, directly after filling it. */
  isFollowedBySubmit: boolean;
  /** False if the step has `verify: false`. */
  shouldVerify: boolean;
  clickElement(target: Element | Attempt<Element>): Promise<void>;
  pressKey(key: string): Promise<void>;
  /** Dispatches one key press per character. */
  typeText(text: string): Promise<void>;
  /** Inserts `text` in one operation, like a paste. */
  insertText(text: string): Promise<void>;
  uploadFiles(input: Element, paths: string[]): Promise<void>;
  /** Waits briefly for a file chooser that the step has opened. Resolves to undefined if there is none. */
  waitForFileChooser(): Promise<FileChooserMode | undefined>;
  /** Selects `paths` in the open file chooser. */
  selectFiles(paths: string[]): Promise<void>;
  retryUntil<Value>(attempt: Attempt<Value>): Promise<Value>;
  /** Waits up to `timeoutMs` for `getValue` to return a truthy value. */
  pollWithTimeout<Value>(timeoutMs: number, getValue: () => Value | undefined | false): Promise<Value | undefined>;
  hasTimedOut(): boolean;
  /** Fails the step as `invalid-value`. `reason` completes the sentence "The field …", as in `createRetry`. */
  failStep(reason: string): never;
  createRetry(reason: string): RetryResult;
  createMissingOptionRetry(value: string, options: string[]): RetryResult;
}
