import type { Page } from '@playwright/test';
import { evaluatePolicy } from '../../driver/policy.ts';
import { isClickOrKeyInput, type RecordedFill } from '../../injected/authoring/protocol.ts';
import type { TimelineEvent } from '../../model/timeline.ts';
import type { Step } from '../../runner/step-definition.ts';
import { createStableRoute, proposeSignals } from '../../scenario/propose-signals.ts';
import { isMutatingRequest } from '../../shared/request-classification.ts';
import { getBuiltInTraits } from '../../steps/index.ts';
import type { AuthoringBrowser } from '../authoring-browser.ts';
import { createQueryStep } from '../scenario-file.ts';
import type { ClickOrKeyGesture, Gesture } from './gestures.ts';
import type { SecretVariables } from './secret-variables.ts';

const isJsonEqual = (left: unknown, right: unknown): boolean => JSON.stringify(left) === JSON.stringify(right);

function hasFailureEvent(events: TimelineEvent[]): boolean {
  return events.some(
    (event) =>
      ((event.type === 'outcome' || event.type === 'message') && !event.ok) ||
      (event.type === 'request' && isMutatingRequest(event) && event.error !== undefined),
  );
}

/** Converts gestures to steps, each followed by an assertion of the signals that it caused. */
export class RecordedStepBuilder {
  readonly steps: Step[] = [];
  readonly warnings = new Set<string>();
  private readonly enteredValues: string[] = [];
  private currentPage?: Page;
  /** The element reference of the field that has focus at this point of a replay. */
  private focusedFieldRef?: number;

  constructor(
    private readonly authoringBrowser: AuthoringBrowser,
    private readonly secretVariables: SecretVariables,
    initialPage: Page,
  ) {
    this.currentPage = initialPage;
  }

  addGesture(gesture: Gesture): void {
    const isOpenNavigation = gesture.type === 'navigation' && gesture.navigationKind === 'open';
    if (gesture.page !== this.currentPage && !isOpenNavigation)
      this.steps.push({ verb: 'switchTab', argument: createStableRoute(gesture.url), options: {} });
    this.currentPage = gesture.page;
    if (gesture.type === 'fill') this.addFillStep(gesture);
    else this.steps.push(this.createStep(gesture));
    this.focusedFieldRef = gesture.type === 'fill' ? gesture.target.ref : undefined;
    const dataValues = [...this.enteredValues, ...(('rowTexts' in gesture && gesture.rowTexts) || [])];
    // A field's option list and validation messages change differently during a replay, so other gestures keep only
    // request, route, toast and download events.
    const events = gesture.causedEvents.filter(
      ({ type }) => isClickOrKeyInput(gesture) || /^(request|route|toast|download)$/.test(type),
    );
    const signals = proposeSignals(events, { data: dataValues, url: gesture.url });
    if (signals.length > 0) this.steps.push({ verb: 'assertSuccess', argument: signals, options: {} });
  }

  private createStep(gesture: Exclude<Gesture, RecordedFill>): Step {
    switch (gesture.type) {
      case 'hover':
        return createQueryStep('hover', gesture.target.query);
      case 'drop': {
        const { target, in: scopes, nth } = gesture.to.query;
        return createQueryStep('drag', gesture.from.query, {
          to: scopes || nth ? { target, in: scopes, nth } : target,
        });
      }
      case 'navigation':
        return {
          verb: gesture.navigationKind,
          argument:
            gesture.navigationKind === 'open' ? this.authoringBrowser.formatOpenArgument(gesture.url) : undefined,
          options: {},
        };
      default:
        return this.createClickOrKeyStep(gesture);
    }
  }

  private createClickOrKeyStep({
    type,
    target,
    key,
    click,
    modifiers,
    policyTarget,
    dialog,
    causedEvents,
  }: Gesture & ClickOrKeyGesture): Step {
    const decision = policyTarget && evaluatePolicy(this.authoringBrowser.project, policyTarget);
    if (decision === 'deny' || decision === 'handoff')
      this.warnings.add(
        `The policy decision is ${decision} for "${this.authoringBrowser.secrets.redactText(policyTarget?.action.name ?? '')}".`,
      );
    const options = {
      click,
      modifiers,
      dialog,
      approve: decision === 'confirm' || undefined,
      outcome: hasFailureEvent(causedEvents) ? 'error' : undefined,
    };
    if (type === 'click' && target) return createQueryStep('executeAction', target.query, options);
    const hasFocus = target?.ref === this.focusedFieldRef && getBuiltInTraits(this.steps.at(-1)?.verb).fillsFields;
    const { target: keyTarget, in: scopes, nth } = (hasFocus ? undefined : target?.query) ?? {};
    return { verb: 'press', argument: key, options: { on: keyTarget, in: scopes, nth, ...options } };
  }

  private addFillStep(fill: RecordedFill & { dialog?: unknown }): void {
    const { target, value, fieldType, isSearchText, dialog } = fill;
    const { target: field, in: scopes, nth } = target.query;
    if (fieldType === 'file')
      this.warnings.add(`Copy ${[value].flat().join(', ')} to the scenario's directory, or correct the path.`);
    if (!/checkbox|radio|select/.test(fieldType)) this.enteredValues.push(...[value].flat());
    const entry = { field, value: this.secretVariables.serializeFieldValue(fill), nth };
    const options = { in: scopes, typing: isSearchText ? 'keys' : undefined, dialog };
    const lastStep = this.steps.at(-1);
    if (
      lastStep &&
      getBuiltInTraits(lastStep.verb).fillsFields &&
      !isSearchText &&
      isJsonEqual(lastStep.options, options)
    )
      (lastStep.argument as unknown[]).push(entry);
    else this.steps.push({ verb: 'fillForm', argument: [entry], options });
  }
}
