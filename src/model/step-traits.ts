/**
 * Flags that describe a step type, so that other modules do not compare keywords. Serializable, because workers send it
 * to the reporter in step summaries. An omitted trait is false.
 */
export interface StepTraits {
  /** The argument is a URL, which the step loads. Events emitted during that page load are not action outcomes. */
  opensUrl?: true;
  /** The step clicks the action that it references. */
  clicksAction?: true;
  /** The argument is a list of `{ field, value }` entries, which the step fills. */
  fillsFields?: true;
  /** The argument is a keyboard key, which the step presses. */
  pressesKey?: true;
  /** The step moves the pointer to its target, and does not trigger the target's action. */
  movesPointer?: true;
  /** An action step that stays on the current screen, unless it submits a form. */
  keepsScreen?: true;
  /** The step activates another tab, whose screen the contracts cannot predict. */
  switchesTab?: true;
  /** The argument is the name of the actor that runs the following steps. */
  switchesActor?: true;
  /**
   * Not an action step, but it can change the content of later pages, so it is included in a checkpoint's history hash.
   */
  affectsLaterPages?: true;
  /** The step sends an HTTP request itself. It runs after the page's mutating requests, even if the page has crashed. */
  sendsRequest?: true;
  /** The argument is a list of signals. The step's references name past events, not controls that must be usable. */
  checksSignals?: true;
  /** The step verifies its own result, although its role is not `asserts`. */
  verifiesResult?: true;
  /** The argument is the path of a flow file, and the option `with` contains the flow's arguments. */
  runsFlow?: true;
  /** The nested steps may be skipped, so their references need not exist. */
  isConditional?: true;
  /** The argument is the number of times that the nested steps run. */
  repeatsSteps?: true;
  /** The option `steps` runs again after a failure. */
  retriesSteps?: true;
  /** The step needs the optional package axe-core. */
  usesAxe?: true;
  /** The result depends on the time that has passed, so no checkpoint waits for the page's timers before the step. */
  isTimeSensitive?: true;
  /** A model may not run the step, because it bypasses the policy or the app, or produces a file. */
  isDeniedToModels?: true;
}
