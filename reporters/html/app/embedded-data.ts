import { BLOCK_IDS, type EmbeddedAttempt, type Overview, SCENARIOS_PER_BLOCK, type ScenarioRow } from '../data.ts';

const readBlockText = (id: string): string | undefined => document.getElementById(id)?.textContent;

async function decompressBlock<Data>(id: string): Promise<Data> {
  const bytes = Uint8Array.from(atob(readBlockText(id) ?? ''), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}

export function loadOverview(): Promise<Overview> {
  return decompressBlock(BLOCK_IDS.overview);
}

export async function loadAttempts({ index }: ScenarioRow): Promise<EmbeddedAttempt[]> {
  const block = await decompressBlock<EmbeddedAttempt[][]>(
    BLOCK_IDS.getAttemptsId(Math.floor(index / SCENARIOS_PER_BLOCK)),
  );
  return block[index % SCENARIOS_PER_BLOCK] ?? [];
}

export function getScreenshotUrl(hash: string): string | undefined {
  const base64 = readBlockText(BLOCK_IDS.getScreenshotId(hash));
  return base64 && `data:image/png;base64,${base64}`;
}
