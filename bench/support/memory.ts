import { readdirSync, readFileSync } from 'node:fs';

const SAMPLE_INTERVAL_MS = 500;

/** Returns '' if the process has already exited. */
function readProcFile(pid: string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

function listProcessTree(rootPid: string): string[] {
  const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  const childrenByPid = Map.groupBy(pids, (pid) => readProcFile(pid, 'stat').match(/\) \S (\d+)/)?.[1]);
  const listSubtree = (pid: string): string[] => [pid, ...(childrenByPid.get(pid) ?? []).flatMap(listSubtree)];
  return listSubtree(rootPid);
}

/** Sums the proportional set size. Resident sizes would count the browser's shared pages once per process. */
function measureProcessTreeMb(rootPid: string): number {
  const sizesKb = listProcessTree(rootPid).map((pid) =>
    Number(readProcFile(pid, 'smaps_rollup').match(/^Pss:\s+(\d+)/m)?.[1] ?? 0),
  );
  return sizesKb.reduce((totalKb, sizeKb) => totalKb + sizeKb, 0) / 1024;
}

/**
 * Samples the memory of `pid` and its descendants, on Linux only. The returned function stops sampling and returns the
 * samples in MB.
 */
export function startMemorySampling(pid: number | undefined): () => number[] {
  if (process.platform !== 'linux') return () => [];
  const samplesMb: number[] = [];
  const timer = setInterval(() => samplesMb.push(measureProcessTreeMb(String(pid))), SAMPLE_INTERVAL_MS);
  return () => {
    clearInterval(timer);
    return samplesMb;
  };
}
