// The injected script plus the tasks of `inspect`, `record` and `explore`, which install it instead of the base script.
import '../main.ts';
import { tasks } from '../tasks/index.ts';
import { authoringTasks } from './tasks.ts';

Object.assign(tasks, authoringTasks);

export { setTestIdAttribute } from '../read/annotations.ts';
export { blockNetworkWrites } from './block-network-writes.ts';
export { startRecording } from './record/index.ts';
