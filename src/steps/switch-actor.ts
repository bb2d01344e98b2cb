import type { Page } from '@playwright/test';
import { clearClipboard } from '../driver/clipboard.ts';
import { requireCompletedActions } from '../driver/page-waits.ts';
import { defineStep } from '../runner/step-definition.ts';
import { nameSchema } from '../shared/schemas.ts';
import { idleOptionShape } from './action-options.ts';

export const switchActorStep = defineStep({
  verb: 'switchActor',
  synonymPattern: /^(switchUser|actAs|asUser|loginAs)$/i,
  description: "Continues in another actor's browser context, once the active actor's page is idle.",
  argument: nameSchema.describe('A name from `actors`'),
  options: idleOptionShape,
  traits: { switchesActor: true },
  async run({ session, actors, record }, name, { waitForIdle = true }): Promise<Page> {
    if (waitForIdle) await requireCompletedActions(session);
    // All contexts of a browser share one clipboard.
    await clearClipboard(session.page);
    const { page, services } = await actors.switchActor(name);
    record.actor = name;
    if (services.isHeaded && !page.isClosed()) await page.bringToFront();
    return page;
  },
});
