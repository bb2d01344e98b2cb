import { text as readText } from 'node:stream/consumers';
import { textMatchSchema } from '../shared/schemas.ts';
import { defineSignal, matchesOptionalText } from './signal.ts';

export const downloadCompletedSignal = defineSignal({
  kind: 'download.completed',
  description: 'A file of this name was downloaded completely, with `text` in its content.',
  argumentShape: { file: textMatchSchema, text: textMatchSchema.optional() },
  eventType: 'download',
  async findEvent(events, { file, text }, { session: driver }) {
    for (const event of events.filter((candidate) => matchesOptionalText(candidate.file, file))) {
      const content = text === undefined ? undefined : await driver.downloads.get(event)?.createReadStream();
      if (matchesOptionalText(content && (await readText(content)), text)) return event;
    }
    return undefined;
  },
});
