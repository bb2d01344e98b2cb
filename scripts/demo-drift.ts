// Runs the example's scenarios against its next release. Sets the environment here because Windows shells do not
// support `NAME=value command`.
import { spawnSync } from 'node:child_process';

const env = { ...process.env, CRM_VARIANT: 'next-release' };
const { status } = spawnSync(process.execPath, ['dist/cli.js', ...process.argv.slice(2)], { env, stdio: 'inherit' });
process.exitCode = status ?? 1;
