import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import type { ScenarioResult, TestAttempt } from '../../src/model/run-results.ts';
import { REPORT_GENERATOR_TAG } from '../../src/results/report-directory.ts';
import type { RunReport } from '../types.ts';
import script from './app/main.ts?script';
import baseStyles from './app/styles/base.css';
import contractStyles from './app/styles/contracts.css';
import layoutStyles from './app/styles/layout.css';
import scenarioStyles from './app/styles/scenario.css';
import { BLOCK_IDS, type EmbeddedAttempt, type Overview, SCENARIOS_PER_BLOCK, type ScenarioRow } from './data.ts';

const MAX_TOTAL_SCREENSHOT_BYTES = 25_000_000;
const MAX_LIST_MESSAGE_LENGTH = 300;

const computeSha256 = (data: string | Buffer, encoding: 'hex' | 'base64'): string =>
  createHash('sha256').update(data).digest(encoding);

/** Base64 contains no HTML metacharacters, so text from a run cannot escape its block. */
function renderDataBlock(id: string, bytes: Buffer): string {
  return `<script type="application/octet-stream" id="${id}">${bytes.toString('base64')}</script>`;
}

function renderCompressedBlock(id: string, data: unknown): string {
  return renderDataBlock(id, gzipSync(JSON.stringify(data), { level: 3 }));
}

function getAttempts({ earlierAttempts = [], ...lastAttempt }: ScenarioResult): TestAttempt[] {
  return [...earlierAttempts, lastAttempt];
}

function createScenarioRow(scenario: ScenarioResult, index: number): ScenarioRow {
  const { id, file, line, name, project, tags, status, skipReason, durationMs } = scenario;
  const firstFailure = scenario.failure ?? scenario.earlierAttempts?.[0]?.failure;
  const failure = firstFailure && {
    kind: firstFailure.kind,
    message: firstFailure.message.slice(0, MAX_LIST_MESSAGE_LENGTH),
  };
  return { index, id, file, line, name, project, tags, status, skipReason, durationMs, failure };
}

function renderTimelineBlocks({ results: { scenarios }, readScreenshot }: RunReport): string[] {
  const screenshots = new Map<string, string>();
  let remainingBytes = MAX_TOTAL_SCREENSHOT_BYTES;
  const embedScreenshot = (png: Buffer | undefined): string | undefined => {
    if (!png) return undefined;
    const hash = computeSha256(png, 'hex').slice(0, 16);
    if (!screenshots.has(hash) && png.length <= remainingBytes) {
      screenshots.set(hash, renderDataBlock(BLOCK_IDS.getScreenshotId(hash), png));
      remainingBytes -= png.length;
    }
    return hash;
  };
  const blocks = Array.from({ length: Math.ceil(scenarios.length / SCENARIOS_PER_BLOCK) }, (_, blockIndex) => {
    const blockScenarios = scenarios.slice(blockIndex * SCENARIOS_PER_BLOCK, (blockIndex + 1) * SCENARIOS_PER_BLOCK);
    const attempts = blockScenarios.map((scenario) =>
      getAttempts(scenario).map(
        (attempt, attemptIndex): EmbeddedAttempt => ({
          ...attempt,
          screenshot: embedScreenshot(readScreenshot(scenario, attemptIndex)),
          imageHashes: attempt.failure?.images?.map(({ attachment }) =>
            embedScreenshot(readScreenshot(scenario, attemptIndex, attachment)),
          ),
        }),
      ),
    );
    return renderCompressedBlock(BLOCK_IDS.getAttemptsId(blockIndex), attempts);
  });
  return [...blocks, ...screenshots.values()];
}

/** Renders index.html as one file, with a Content Security Policy that blocks all requests and all other scripts. */
export function renderPage(report: RunReport): string {
  const { results, drift, coverage } = report;
  const overview: Overview = { ...results, scenarios: results.scenarios.map(createScenarioRow), drift, coverage };
  const contentSecurityPolicy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${computeSha256(script, 'base64')}'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${REPORT_GENERATOR_TAG}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${contentSecurityPolicy}">
<title>cortex-test report</title>
<style>${baseStyles}${layoutStyles}${scenarioStyles}${contractStyles}</style>
</head>
<body>
<noscript>This report needs JavaScript. The same results are in results.json.</noscript>
${renderCompressedBlock(BLOCK_IDS.overview, overview)}
${renderTimelineBlocks(report).join('\n')}
<script>${script}</script>
</body>
</html>
`;
}
