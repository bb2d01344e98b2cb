// Runs axe-core in each frame through the driver, so that neither a content security policy nor an origin restricts it.
import type { ElementHandle, Frame, JSHandle } from '@playwright/test';
import type Axe from 'axe-core';
import { loadOptionalPackage } from '../shared/optional-packages.ts';

type AxeApi = typeof Axe;

/** axe would apply these rules for a whole page to a frame inside a scope. */
const PAGE_RULE_IDS = ['landmark-one-main', 'page-has-heading-one'];

export function loadAxe(): AxeApi {
  return loadOptionalPackage<AxeApi>('axe-core');
}

/**
 * Returns an expression that evaluates to a private instance of axe. The app's module loader and `window.axe` do not
 * see it. Its zero-delay timers are microtasks, which are no pending work and do not depend on the page's clock.
 */
function createAxeExpression(): string {
  return `((define, module, exports, setTimeout, clearTimeout) => {
    const descriptor = Object.getOwnPropertyDescriptor(window, 'axe');
    ${loadAxe().source};
    const instance = window.axe;
    if (descriptor) Object.defineProperty(window, 'axe', descriptor);
    else delete window.axe;
    instance.frameMessenger({ open() {}, post() {} });
    return instance;
  })(undefined, undefined, undefined, (callback, delayMs) => void (delayMs || Promise.resolve().then(callback)), () => {})`;
}

/** Audits `root`, or else the whole of `frame`, and the frames in it. */
export async function auditAccessibility(
  frame: Frame,
  root: ElementHandle<Element> | undefined,
  ignoredRuleIds: string[],
): Promise<Pick<Axe.AxeResults, 'violations' | 'incomplete'>> {
  const options: Axe.RunOptions = {
    rules: Object.fromEntries(
      [...ignoredRuleIds, ...(root ? PAGE_RULE_IDS : [])].map((id) => [id, { enabled: false }]),
    ),
    resultTypes: ['violations'],
    // Preloading would send requests for style sheets and media in the app's name.
    preload: false,
  };
  await using axeHandle = await frame.evaluateHandle<AxeApi>(createAxeExpression());
  const partialResults = await collectPartialResults(axeHandle, root, options);
  return axeHandle.evaluate(
    async (axe, [results, runOptions]) => {
      const { violations, incomplete } = await axe.finishRun(
        results as Axe.PartialResults,
        runOptions as Axe.RunOptions,
      );
      return { violations, incomplete };
    },
    [partialResults, options] as unknown[],
  );
}

/** Returns the result of one document followed by those of its frames, depth first, as `finishRun` requires. */
async function collectPartialResults(
  axeHandle: JSHandle<AxeApi>,
  context: ElementHandle<Element> | Axe.FrameContextObject | undefined,
  options: Axe.RunOptions,
): Promise<Axe.PartialResults> {
  const { partialResult, frameContexts } = await axeHandle.evaluate(
    async (axe, [rawContext, runOptions]) => {
      const axeContext = (rawContext ?? document) as Axe.ElementContext;
      return {
        frameContexts: axe.utils.getFrameContexts(axeContext, runOptions as Axe.RunOptions),
        partialResult: await axe.runPartial(axeContext, runOptions as Axe.RunOptions),
      };
    },
    [context, options] as unknown[],
  );
  const results: Axe.PartialResults = [partialResult];
  for (const { frameSelector, frameContext } of frameContexts) {
    await using frameElement = await axeHandle.evaluateHandle(
      (axe, selector) => axe.utils.shadowSelect(selector),
      frameSelector,
    );
    const childFrame = await frameElement.asElement()?.contentFrame();
    // A lazy-loaded frame has no document. axe reports it as incomplete.
    if (!childFrame?.url()) {
      results.push(null);
      continue;
    }
    await using childAxeHandle = await childFrame.evaluateHandle<AxeApi>(createAxeExpression());
    results.push(...(await collectPartialResults(childAxeHandle, frameContext, options)));
  }
  return results;
}
