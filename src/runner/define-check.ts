import type * as z from 'zod';
import { type AbsenceTarget, assertPageHealthy } from '../driver/page-waits.ts';
import type { PageQuery } from '../injected/tasks/index.ts';
import type { TextMatch } from '../shared/text-match.ts';
import type { StepDefinition } from './step-definition.ts';

type AssertionQuery = PageQuery & {
  /** Set for an absence check, which is reliable only on an idle, healthy page. */
  absence?: AbsenceTarget;
  /** The text that the check finds. If it is the whole of an error message, the scenario expects that error. */
  checkedText?: TextMatch;
  /** True if the check finds an error, so that the scenario expects the latest action to fail. */
  expectsFailure?: boolean;
};

/** Defines an assertion step that consists of one page query. */
export function defineCheck<const Verb extends string, Argument extends z.ZodType, Options extends z.ZodRawShape>({
  buildQuery,
  ...definition
}: Omit<StepDefinition<Verb, Argument, Options, void>, 'run' | 'role' | 'getPageQuery'> & {
  buildQuery(argument: z.output<Argument>, options: z.output<z.ZodObject<Options>>): AssertionQuery;
}): StepDefinition<Verb, Argument, Options, void> {
  return {
    ...definition,
    role: 'asserts',
    getPageQuery(argument, options) {
      const { task, args, absence } = buildQuery(argument, options);
      return absence ? undefined : ({ task, args } as PageQuery);
    },
    async run({ session: driver, timeoutMs }, argument, options) {
      const { task, args, absence, checkedText, expectsFailure } = buildQuery(argument, options);
      await driver.runQuery(task, args, timeoutMs);
      if (absence) await assertPageHealthy(driver, absence);
      else driver.recordPresenceCheck(checkedText);
      if (expectsFailure) driver.expectActionFailure();
    },
  };
}
