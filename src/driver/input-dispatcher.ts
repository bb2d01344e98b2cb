import type { InputRequest, InputStatus } from '../injected/protocol.ts';
import { StepFailure } from '../shared/failure.ts';

const BLOCKED_REASON = 'moved or was covered before each click attempt';

interface DispatchedInput {
  fieldIndex?: number;
  /** Identifies a field input across documents. Undefined for other inputs. */
  key?: string;
}

function getFieldInputKey(input: InputRequest): string {
  return JSON.stringify([input.fieldIndex, input.type === 'pointer' ? input.actionTarget?.action : input.type]);
}

/**
 * Guarantees that one action step dispatches each input at most once. A click or a task is retried only if nothing was
 * dispatched, or if the page acknowledged that it blocked the input.
 */
export class InputDispatcher {
  /** Each input that may have reached the app. */
  private readonly dispatchedInputs: DispatchedInput[] = [];
  /** The length of `dispatchedInputs` at the start of the current task attempt. */
  private earlierInputCount = 0;
  /** The acknowledgement of the latest input. */
  private status?: InputStatus;

  /** `readAcknowledgement` collects an acknowledgement that the page has not pushed yet. */
  constructor(private readonly readAcknowledgement: () => Promise<unknown>) {}

  get inputCount(): number {
    return this.dispatchedInputs.length;
  }

  recordAcknowledgement(status: InputStatus): void {
    this.status = status;
  }

  /** Records an input that needs no acknowledgement: a value set inside the page, a handler call, or a user's click. */
  recordReceivedInput(fieldIndex?: number): void {
    this.dispatchedInputs.push({ fieldIndex });
    this.status = 'received';
  }

  /**
   * Records the input before calling `sendInput`, because the page may receive it even if `sendInput` rejects or never
   * settles.
   */
  async dispatchInput<Result>(sendInput: () => Promise<Result>, input?: InputRequest): Promise<Result> {
    const key = input?.fieldIndex === undefined ? undefined : getFieldInputKey(input);
    if (
      key &&
      this.dispatchedInputs.slice(0, this.earlierInputCount).some((earlierInput) => earlierInput.key === key)
    ) {
      throw new StepFailure({
        kind: 'action-failed',
        message:
          'The document was replaced while a field was being filled, and the field does not have the expected value in the new document',
        hint: 'Its input is not dispatched again, since the app has received it.',
      });
    }
    this.dispatchedInputs.push({ fieldIndex: input?.fieldIndex, key });
    // A document with scripting disabled cannot acknowledge, and cannot move the target after the hit test.
    this.status = input?.isScriptingDisabled ? 'received' : undefined;
    return sendInput();
  }

  /**
   * Calls `sendInput`. Resolves to the failure reason if the page blocked the click, in which case a retry is
   * permitted.
   */
  async dispatchClick(sendInput: () => Promise<unknown>, input: InputRequest): Promise<string | undefined> {
    await this.dispatchInput(sendInput, input);
    if ((await this.requireAcknowledgement()) === 'received') return undefined;
    this.dispatchedInputs.pop();
    return BLOCKED_REASON;
  }

  /**
   * Repeats `attemptTask`, which resolves to a falsy value if its document was replaced, until it completes or has
   * dispatched a non-field input. A later attempt may continue filling a field, but not repeat one of its inputs.
   */
  async runTask(attemptTask: () => Promise<unknown>): Promise<void> {
    const initialCount = this.inputCount;
    while (!(await attemptTask())) {
      if (this.dispatchedInputs.slice(initialCount).some(({ fieldIndex }) => fieldIndex === undefined)) {
        await this.requireAcknowledgement();
        return;
      }
      this.earlierInputCount = this.inputCount;
    }
  }

  private async requireAcknowledgement(): Promise<InputStatus> {
    if (!this.status) await this.readAcknowledgement();
    if (this.status === 'received' || this.status === 'blocked') return this.status;
    throw new StepFailure({
      kind: 'action-failed',
      message:
        this.status === 'misdirected'
          ? 'The page changed during the click, and the app may have received it on another element'
          : "The input was dispatched, but the target's document did not acknowledge it",
      hint: 'It is not dispatched again, since the app may have received it. If the page was navigating or changing its layout, add a check that waits for that before this step.',
    });
  }
}
