import type { ActionNode, ContainerNode, EntityNode, FieldNode, Screen } from '../../model/page-contract.ts';
import type { FieldValue, TargetQuery } from '../../model/target-query.ts';
import type { ModifierKey } from '../../shared/modifier-keys.ts';
import type { ActionTarget } from '../protocol.ts';

/** The name of the global function that returns an element's `ref`. */
export const REF_GLOBAL = '__cortexRefOf';

export type InspectedControl = (ActionNode | FieldNode) & {
  /** A query that matches exactly this control. Undefined if none exists. */
  query?: TargetQuery;
};

export type InspectedNode =
  | InspectedControl
  | ((Omit<ContainerNode, 'children'> | Omit<EntityNode, 'children'>) & { children: InspectedNode[] })
  /** Replaces `count` omitted rows. */
  | { kind: 'folded'; type: string; count: number };

export interface Finding {
  rule: string;
  element: string;
  message: string;
  fix: string;
  /** A query that matches the element in its current markup. */
  query?: TargetQuery;
}

export interface Inspection {
  screen: Screen;
  modal: boolean;
  nodes: InspectedNode[];
  findings: Finding[];
}

/** An element that the user interacted with. `ref` resolves to it while it is attached. */
export interface RecordedTarget {
  query: TargetQuery;
  ref: number;
}

export interface RecordedFill {
  type: 'fill';
  target: RecordedTarget;
  value: FieldValue;
  /** The previous value as JSON, or '' if it is unknown. */
  previousValueJson: string;
  fieldType: string;
  name: string;
  isSecret: boolean;
  /** True if the value is search text that has not selected an option. */
  isSearchText: boolean;
}

export interface RecordedClickOrKey {
  type: 'click' | 'key';
  /** Undefined for a key press with no focused control. */
  target?: RecordedTarget;
  key?: string;
  click?: 'right';
  modifiers?: ModifierKey[];
  policyTarget?: ActionTarget;
  /** If true, a step is recorded only if the input had an observable effect. */
  requiresEffect?: boolean;
  /** The `ref` of the field whose list or calendar received the input. */
  popupOwnerRef?: number;
  /** True if the input selects an autocomplete suggestion. */
  isSuggestion?: boolean;
  /** The texts of the target's row. */
  rowTexts?: string[];
}

/** One user input. `action-start` is sent before the app handles the input, and the other types describe it. */
export type RecordedInput =
  | { type: 'action-start'; actionId: number; url: string; isIdle: boolean }
  | RecordedFill
  | RecordedClickOrKey
  | { type: 'hover'; target: RecordedTarget }
  /** This type and the next four modify the preceding click or key press. */
  | { type: 'double-click' }
  /** The DOM changed on pointer release or on key down. */
  | { type: 'dom-change' }
  /** The pointer press selected text or opened the file chooser. */
  | { type: 'cancel-click' }
  | { type: 'drop'; from: RecordedTarget; to: RecordedTarget }
  | { type: 'dialog-response'; dialog: 'accept' | 'dismiss' | { answer: string }; isSecret?: boolean }
  /** The page itself started a cross-document navigation. */
  | { type: 'page-navigation-start' }
  | {
      type: 'navigation';
      navigationKind: 'open' | 'reload' | 'back' | 'forward';
      url: string;
      isNewDocument: boolean;
      hasReferrer: boolean;
    };

export function isClickOrKeyInput<Input extends { type: RecordedInput['type'] }>(
  input: Input | undefined,
): input is Extract<Input, Pick<RecordedClickOrKey, 'type'>> {
  return input?.type === 'click' || input?.type === 'key';
}
