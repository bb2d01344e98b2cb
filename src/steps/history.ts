import { runNavigation } from '../driver/navigate.ts';
import { defineStep, type StepContext } from '../runner/step-definition.ts';
import { StepFailure } from '../shared/failure.ts';
import { idleOptionShape } from './action-options.ts';

function navigateHistory(
  context: StepContext,
  method: 'goBack' | 'goForward',
  stepOptions: { waitForIdle?: boolean },
): Promise<void> {
  return runNavigation(
    context,
    async (page, options) => {
      const previousUrl = page.url();
      const response = await page[method](options);
      if (page.url() === 'about:blank' || (!response && page.url() === previousUrl)) {
        throw new StepFailure({
          kind: 'navigation-failed',
          message: `The tab has no history entry to navigate ${method === 'goBack' ? 'back' : 'forward'} to`,
        });
      }
      return response;
    },
    stepOptions,
  );
}

export const backStep = defineStep({
  verb: 'back',
  description: "Goes back in the tab's history.",
  options: idleOptionShape,
  role: 'acts',
  loadsPage: true,
  run: (context, _argument, stepOptions) => navigateHistory(context, 'goBack', stepOptions),
});

export const forwardStep = defineStep({
  verb: 'forward',
  description: "Goes forward in the tab's history.",
  options: idleOptionShape,
  role: 'acts',
  loadsPage: true,
  run: (context, _argument, stepOptions) => navigateHistory(context, 'goForward', stepOptions),
});

export const reloadStep = defineStep({
  verb: 'reload',
  description: 'Loads the page again.',
  options: idleOptionShape,
  role: 'acts',
  traits: { keepsScreen: true },
  canRepeat: () => true,
  loadsPage: true,
  run: (context, _argument, stepOptions) =>
    runNavigation(context, (page, options) => page.reload(options), stepOptions),
});
