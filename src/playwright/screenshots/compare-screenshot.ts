import { hash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, type TestInfo } from '@playwright/test';
import { findActiveProject } from '../../config/active-project.ts';
import { getRunConfig } from '../../config/run-config.ts';
import type { ScreenshotComparison, ScreenshotComparisonRequest } from '../../driver/run-services.ts';
import { MASK_COLOR } from '../../driver/screenshot.ts';
import { formatDisplayPath } from '../../results/display-path.ts';
import type { Failure } from '../../shared/failure.ts';
import { runWithFileLock } from '../../shared/file-lock.ts';
import { isYamlFile } from '../../shared/read-file.ts';
import { quoteText } from '../../shared/text.ts';
import { overrideBaselinePath } from '../internals/screenshot-template.ts';
import { resolveBaselinePath, sanitizeFileName } from './baseline-path.ts';

type Attachment = TestInfo['attachments'][number];

const IMAGE_LABELS = ['expected', 'actual', 'diff'];

interface Baseline {
  path: string;
  /** The name that Playwright's matcher receives. */
  fileName: string;
}

/** The first step of the run that used a baseline. */
interface BaselineOwner {
  stepName: string;
  /** True if the baseline was missing and the run does not update it, so that no step may pass against it. */
  wasMissing?: boolean;
}

function locateBaseline(rawName: string, testInfo: TestInfo): Baseline {
  const { snapshotSuffix, file: scenarioFile, title: testName } = testInfo;
  const name = rawName.replace(/(?<=.)\.png$/i, '');
  const extension = extname(testInfo.snapshotPath('', { kind: 'screenshot' }));
  const project = isYamlFile(scenarioFile) ? findActiveProject() : undefined;
  if (!project) {
    const fileName = `${sanitizeFileName(name)}${extension}`;
    return { path: testInfo.snapshotPath(fileName, { kind: 'screenshot' }), fileName };
  }
  const leafProject = project.leafProjects.find(
    (leaf) => (leaf.name ?? project.config.name ?? '') === testInfo.project.name,
  );
  const path = resolveBaselinePath(project, leafProject ?? {}, {
    scenarioFile,
    testName,
    name,
    extension,
    snapshotSuffix,
  });
  return { path, fileName: basename(path) };
}

/** Resolves to Playwright's error message, or to undefined if its matcher passes. */
async function runMatcher(
  { subject, masks, timeoutMs }: ScreenshotComparisonRequest,
  { path, fileName }: Baseline,
): Promise<string | undefined> {
  using _override = overrideBaselinePath(path);
  try {
    await expect(subject).toHaveScreenshot([fileName], { mask: masks, maskColor: MASK_COLOR, timeout: timeoutMs });
    return undefined;
  } catch (error) {
    return stripVTControlCharacters((error as Error).message);
  }
}

/** Returns the lines of Playwright's `message` that state the difference. */
function extractDifference(message: string): string {
  const [summary = ''] = message.split(/\n\s*(?:Snapshot|Call log):/);
  const lines = summary.split('\n').map((line) => line.trim());
  return lines.filter((line) => line && !/^(expect\(|Locator:|Timeout:)/.test(line)).join(' ');
}

function createFailure(summary: string, hint: string, attachments: Attachment[]): Failure {
  const images = IMAGE_LABELS.flatMap((label) => {
    const attachment = attachments.find(({ name }) => basename(name, extname(name)).endsWith(`-${label}`));
    return attachment?.path ? { label, attachment: attachment.name, path: attachment.path } : [];
  });
  const fileLines = images.map(({ label, path }) => `  ${`${label}:`.padEnd(9)} ${formatPath(path)}`);
  return {
    kind: 'expectation-failed',
    message: [summary, ...fileLines].join('\n'),
    hint,
    images: images.map(({ label, attachment }) => ({ label, attachment })),
  };
}

const formatPath = (path: string): string => formatDisplayPath(path, getRunConfig().cwd);
const readIfExists = (path: string): Buffer | undefined => (existsSync(path) ? readFileSync(path) : undefined);

/** Compares a screenshot with its baseline. Within a run, only the first step that uses a baseline may write it. */
export async function compareScreenshot(
  request: ScreenshotComparisonRequest,
  testInfo: TestInfo,
): Promise<ScreenshotComparison> {
  const quotedName = quoteText(request.name);
  if (testInfo.project.ignoreSnapshots)
    return {
      warning: `The screenshot ${quotedName} was not compared, because ignoreSnapshots is set.`,
      discardImages() {},
    };
  const baseline = locateBaseline(request.name, testInfo);
  // The path is in lower case, because a file system may ignore case.
  const ownerFile = join(getRunConfig().tempDir, `baseline-${hash('sha1', baseline.path.toLowerCase())}`);
  return runWithFileLock(ownerFile, async () => {
    const projectSuffix = testInfo.project.name && ` [${testInfo.project.name}]`;
    const stepName = `${quoteText(testInfo.title)} at ${formatPath(request.stepLocation)}${projectSuffix}`;
    const previousImage = readIfExists(baseline.path);
    // The runs of a UI mode session share one temporary directory.
    const ownerJson = getRunConfig().isInteractive ? undefined : readIfExists(ownerFile)?.toString();
    const owner: BaselineOwner = ownerJson ? JSON.parse(ownerJson) : { stepName };
    const [attachmentCount, errorCount] = [testInfo.attachments.length, testInfo.errors.length];
    const matcherMessage = await runMatcher(request, baseline);
    const attachments = testInfo.attachments.slice(attachmentCount);
    const restoreBaseline = (): void =>
      previousImage ? writeFileSync(baseline.path, previousImage) : rmSync(baseline.path, { force: true });
    const discardImages = (): void => {
      for (const { path } of testInfo.attachments.splice(attachmentCount)) if (path) rmSync(path, { force: true });
      restoreBaseline();
    };
    const failComparison = (summary: string, hint: string): ScreenshotComparison => ({
      failure: createFailure(summary, hint, attachments),
      discardImages,
    });
    // Unless it is asked to update, Playwright's matcher writes a missing baseline, passes, and adds a soft error.
    owner.wasMissing ||=
      !previousImage && (testInfo.errors.length > errorCount || testInfo.config.updateSnapshots === 'none');
    writeFileSync(ownerFile, JSON.stringify(owner));
    if (owner.wasMissing)
      return existsSync(baseline.path)
        ? failComparison(
            `The screenshot ${quotedName} had no baseline, so this run wrote ${formatPath(baseline.path)}`,
            'Review and commit the image, then run the test again.',
          )
        : failComparison(
            `The screenshot ${quotedName} has no baseline at ${formatPath(baseline.path)}`,
            'Run with --update-snapshots to write it.',
          );
    if (matcherMessage)
      return failComparison(
        `The screenshot ${quotedName} ${previousImage ? 'does not match its baseline' : 'could not be taken'}: ${extractDifference(matcherMessage)}`,
        'If the change is intended, run with --update-snapshots. If a part of the page varies, add it to `mask`.',
      );
    if (owner.stepName === stepName || !previousImage || previousImage.equals(readFileSync(baseline.path)))
      return { discardImages };
    restoreBaseline();
    return failComparison(
      `The screenshot ${quotedName} would overwrite ${formatPath(baseline.path)}, the baseline of ${owner.stepName}`,
      'Give each different screenshot its own name. A name can contain a variable.',
    );
  });
}
