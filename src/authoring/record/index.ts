import { accessSync, constants, mkdirSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import type { Project } from '../../config/project.ts';
import type { PageDriver } from '../../driver/page-driver.ts';
import { sanitizeLine } from '../../results/terminal-text.ts';
import { getStableScreenName } from '../../scenario/propose-signals.ts';
import type { SerializableStep } from '../../scenario/serialize.ts';
import { formatCount } from '../../shared/text.ts';
import { AuthoringBrowser, type AuthoringBrowserOptions } from '../authoring-browser.ts';
import { openStartPage, retryOnPageError } from '../page-operations.ts';
import {
  createScenarioFile,
  createScenarioFileName,
  formatRelativePath,
  formatRunCommand,
  getSpecsDirectory,
  validateNewScenarioPath,
} from '../scenario-file.ts';
import { createGestures, getEnteredValues } from './gestures.ts';
import { Recorder } from './recorder.ts';
import { SecretVariables } from './secret-variables.ts';
import { RecordedStepBuilder } from './step-builder.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

export interface RecordOptions extends AuthoringBrowserOptions {
  output?: string;
  name?: string;
}

/** Returns the output file path. Throws before recording starts if the file could not be saved. */
function resolveOutputFile(project: Project, { output, name }: RecordOptions): string {
  const file = output ? resolve(output) : join(getSpecsDirectory(project), createScenarioFileName(name ?? 'recording'));
  // Without --output, `saveRecording` appends a numeric suffix to the file name if the file already exists.
  if (output) validateNewScenarioPath(file);
  mkdirSync(dirname(file), { recursive: true });
  accessSync(dirname(file), constants.W_OK);
  return file;
}

/** Resolves on a stop signal, when the last tab closes, or when the browser disconnects. */
function waitForStopRequest(driver: PageDriver, { browser }: AuthoringBrowser): Promise<void> {
  const { promise: stopPromise, resolve: resolveStop } = Promise.withResolvers<void>();
  const addCloseListener = (page: PageDriver['page']): unknown =>
    page.on('close', () => driver.tabs.length === 0 && resolveStop());
  driver.tabs.forEach(addCloseListener);
  driver.page.context().on('page', addCloseListener);
  browser.on('disconnected', () => resolveStop());
  // The handlers are never removed: npx forwards Ctrl-C as a second SIGINT, which must not interrupt the file write.
  for (const signal of STOP_SIGNALS) process.on(signal, () => resolveStop());
  return stopPromise;
}

function saveRecording(
  preferredFile: string,
  steps: SerializableStep[],
  { name, session: loginFlowPath }: RecordOptions,
  project: Project,
): string {
  const extension = extname(preferredFile);
  for (let suffixNumber = 1; ; suffixNumber++) {
    const file =
      suffixNumber === 1 ? preferredFile : `${preferredFile.slice(0, -extension.length)}-${suffixNumber}${extension}`;
    if (
      createScenarioFile(
        file,
        { name: name ?? basename(file, extension), session: loginFlowPath, body: { steps } },
        project,
      )
    )
      return file;
  }
}

export async function recordScenario(project: Project, options: RecordOptions): Promise<void> {
  const preferredFile = resolveOutputFile(project, options);
  await using authoringBrowser = await AuthoringBrowser.launchBrowser(project, {
    ...options,
    hasCustomSignalHandlers: true,
  });
  const runner = await authoringBrowser.createRunner('startRecording');
  const { driver } = runner;
  const initialPage = driver.page;
  const stopPromise = waitForStopRequest(driver, authoringBrowser);
  const recorder = new Recorder(driver);
  // Messages that a page sends just before unloading are delivered only if the next document request is briefly
  // paused, which routing does.
  await initialPage.context().route('**/*', (route) => route.fallback());
  const pageErrors = await openStartPage(authoringBrowser, runner);
  const screen = await retryOnPageError(pageErrors, () =>
    driver.runQuery('getCurrentScreen', undefined, driver.settings.stepTimeout),
  );
  recorder.startRecording();
  console.log('Recording. Use the app, then close its window or press Ctrl-C to save.');
  await stopPromise;
  await recorder.stopRecording();

  const gestures = createGestures(recorder.interactions);
  if (gestures.length === 0) return console.log('No input was recorded, so no file was saved.');
  const secretVariables = new SecretVariables(
    getEnteredValues(gestures),
    authoringBrowser.secrets,
    project.environment,
  );
  const stepBuilder = new RecordedStepBuilder(authoringBrowser, secretVariables, initialPage);
  for (const gesture of gestures)
    stepBuilder.addGesture({
      ...gesture,
      causedEvents: authoringBrowser.secrets.redactData(gesture.causedEvents, ['type', 'method']),
    });
  const initialSteps = [
    { verb: 'open', argument: authoringBrowser.formatOpenArgument(authoringBrowser.url.href) },
    { verb: 'expectScreen', argument: getStableScreenName(screen) },
  ];
  const steps = [...initialSteps, ...stepBuilder.steps].map((step) => secretVariables.replaceStepSecrets(step));
  const file = saveRecording(preferredFile, steps, options, project);

  const missingSecretWarnings = secretVariables.missingNames.map(
    (name) => `Set ${name} in the environment or in .env: the recorded value was not saved.`,
  );
  const replayWarnings = [...pageErrors, ...recorder.pageErrors].map(
    (pageError) => `A replay may fail because of this page error: ${pageError}`,
  );
  console.log(`Saved ${formatCount(steps.length, 'step')} in ${formatRelativePath(file)}.`);
  for (const warning of [...missingSecretWarnings, ...stepBuilder.warnings, ...replayWarnings])
    console.log(sanitizeLine(authoringBrowser.secrets.redactText(warning)));
  console.log(`Run it: ${formatRunCommand(file, authoringBrowser)}`);
}
