import { createHash } from 'node:crypto';
import type { ScreenLink } from '../model/coverage-report.ts';
import { compareText } from '../shared/collections.ts';
import { stripHints } from './merge.ts';
import type { SnapshotNode } from './snapshot-node.ts';

/** The format version of the files in `contracts/`. */
export const FORMAT_VERSION = 1;

/** A point at which a test captures the page: before each action step, and at the end of the test. */
export interface Checkpoint {
  /** Hash of the preceding action steps. Edits to assertions, comments and later steps do not change it. */
  after: string;
  /** Key of the captured view in `Contracts.views`. */
  view: string;
  /** The transition from the previous checkpoint: an action ID, an opened route or a pressed key. */
  action?: string;
  opened?: string;
  pressed?: string;
  /** The preceding step sent a mutating (non-GET) request. */
  writes?: boolean;
  /** The document response had status 404 or 410. */
  notFound?: boolean;
  /** True if the page did not become idle, or the next step resolved a control that is missing from `view`. */
  restless?: boolean;
}

export interface TestIdentity {
  project: string;
  /**
   * The test file path, relative to the configuration directory, with forward slashes. Empty for a page recorded by a
   * crawl.
   */
  file: string;
  title: string;
}

export interface RecordedTest extends TestIdentity {
  checkpoints: Checkpoint[];
  /** Hashes of references that resolved in a passing run although no screen lists them, such as a toast's button. */
  proven?: string[];
}

/** The parsed content of `contracts/`: the screens, and the views that each test recorded. */
export interface Contracts {
  /** The sorted screen nodes. Each screen is the union of all of its recorded views. */
  screens: SnapshotNode[];
  tests: RecordedTest[];
  /** Screen snapshots captured at checkpoints, keyed by hash, with children in DOM order. */
  views: Map<string, SnapshotNode>;
}

export function createEmptyContracts(): Contracts {
  return { screens: [], tests: [], views: new Map() };
}

export function computeHash(data: unknown): string {
  return createHash('sha256').update(JSON.stringify(data)).digest('hex').slice(0, 12);
}

export function computeViewHash(view: SnapshotNode): string {
  return computeHash(stripHints(view));
}

export function getTestKey({ project, file, title }: TestIdentity): string {
  return JSON.stringify([file, title, project]);
}

/**
 * Returns the distinct recorded transitions between screens, sorted by source screen, action and destination screen.
 */
export function getScreenLinks({ tests, views }: Contracts): ScreenLink[] {
  const links = tests.flatMap(({ checkpoints }) =>
    checkpoints.flatMap(({ view, action, writes = false }, index) => {
      const from = views.get(checkpoints[index - 1]?.view ?? '')?.id;
      const to = views.get(view)?.id;
      return from && to && action ? { from, to, action, writes } : [];
    }),
  );
  return [...Map.groupBy(links, ({ from, action, to }) => JSON.stringify([from, action, to]))]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, duplicates]) => ({ ...duplicates[0], writes: duplicates.some((link) => link.writes) }));
}
