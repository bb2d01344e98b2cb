import type { Page } from '@playwright/test';
import { Deadline } from '../driver/deadline.ts';
import { waitForEvents } from '../driver/wait-for-events.ts';
import { describeScreen, matchScreen } from '../model/screen-matching.ts';
import { defineStep } from '../runner/step-definition.ts';
import { StepFailure } from '../shared/failure.ts';
import { checkScreenPattern, nameSchema } from '../shared/schemas.ts';
import { quoteText } from '../shared/text.ts';

export const switchTabStep = defineStep({
  verb: 'switchTab',
  description: 'Switches to another tab or window. Of several that match, it takes the newest.',
  argument: nameSchema.superRefine(checkScreenPattern).describe("The tab's route pattern or title"),
  traits: { switchesTab: true, affectsLaterPages: true },
  async run({ session, timeoutMs }, screenPattern) {
    let tabDescriptions: string[] = [];
    const findTab = async (): Promise<Page | undefined> => {
      tabDescriptions = [];
      for (const tab of session.tabs.toReversed()) {
        const screen = await session.runQuery('getCurrentScreen', undefined, timeoutMs, tab);
        if (matchScreen(screenPattern, screen)) return tab;
        tabDescriptions.push(describeScreen(screen).join(', '));
      }
      return undefined;
    };
    const tab = await waitForEvents(session, new Deadline(timeoutMs), findTab);
    if (!tab)
      throw new StepFailure({
        kind: 'locate-failed',
        message: `No tab matches ${quoteText(screenPattern)}`,
        offered: tabDescriptions,
      });
    session.switchToTab(tab);
    await tab.bringToFront();
  },
});
