import type { PageTime } from '../shared/page-time.ts';
import type { ExpressionContext } from '../shared/variables.ts';
import type { PageDriver } from './page-driver.ts';

/** Thrown when an expression needs the page's time, and it has not been read. */
export class PageTimeRequired extends Error {}

export function readPageTime(driver: PageDriver): Promise<PageTime> {
  return driver.runUnreported(() => driver.runQuery('getPageTime', undefined, driver.settings.stepTimeout));
}

export function createExpressionContext({ secrets }: PageDriver, pageTime?: PageTime): ExpressionContext {
  const getPageTime = (): PageTime => {
    if (pageTime) return pageTime;
    throw new PageTimeRequired();
  };
  return { secrets, getPageTime };
}

/** Calls `evaluate`. If it needs the page's time, reads that and calls it again, so that other steps pay nothing. */
export async function evaluateWithPageTime<Result>(
  driver: PageDriver,
  evaluate: (context: ExpressionContext) => Result,
): Promise<Result> {
  try {
    return evaluate(createExpressionContext(driver));
  } catch (error) {
    if (!(error instanceof PageTimeRequired)) throw error;
    return evaluate(createExpressionContext(driver, await readPageTime(driver)));
  }
}
