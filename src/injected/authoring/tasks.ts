import { queryAcrossFrames, queryThroughFrame } from './generate-query.ts';
import { inspectPage } from './inspect.ts';
import { waitForPointerRelease } from './record/pointer-release.ts';

export const authoringTasks = { inspectPage, queryAcrossFrames, queryThroughFrame, waitForPointerRelease };

export type AuthoringTaskName = keyof typeof authoringTasks;
export type AuthoringTaskArguments<Name extends AuthoringTaskName> = Parameters<(typeof authoringTasks)[Name]>[1];
export type AuthoringTaskResult<Name extends AuthoringTaskName> = Awaited<ReturnType<(typeof authoringTasks)[Name]>>;
