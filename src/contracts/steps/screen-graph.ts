import { memoizeByString } from '../../shared/collections.ts';
import { matchRoute } from '../../shared/route.ts';
import { normalizeName } from '../../shared/text.ts';
import type { Checkpoint, Contracts } from '../contracts.ts';
import { inferRoutePattern } from '../normalize/route-pattern.ts';
import { stripNumbers } from '../normalize/strip-data.ts';
import type { SnapshotNode } from '../snapshot-node.ts';
import { NameIndex } from './name-index.ts';

export type ScreenTransition = Pick<Checkpoint, 'action' | 'opened' | 'pressed'>;

function getTransitionKey(sourceScreenId: string | undefined, { action, opened, pressed }: ScreenTransition): string {
  return JSON.stringify(opened ? [opened] : [sourceScreenId, action, pressed]);
}

/** Converts a step's path or route pattern to the route format of contracts. */
export const normalizeRoute = memoizeByString((rawRoute) => {
  const url = new URL(rawRoute.replace(/\$\{[^}]*\}|(?<=\/):\w+/g, '0'), 'http://route.invalid').href;
  return inferRoutePattern({ url });
});

/** Indexes the screens of the contracts by ID, route and name, and the recorded transitions between them. */
export class ScreenGraph {
  readonly screensById: Map<string, SnapshotNode>;
  /** The union of `RecordedTest.proven` over all recorded tests. */
  readonly resolvedNameHashes: Set<string>;
  private readonly screensByRoute: Map<string, { screen: SnapshotNode }[]>;
  private readonly screensByName: Map<string, { screen: SnapshotNode }[]>;
  private readonly transitionsByKey: Map<string, { destinationId?: string }[]>;
  private readonly nameIndexCache = new Map<SnapshotNode | undefined, NameIndex>();

  constructor({ screens, tests, views }: Contracts) {
    const indexScreens = (getKeys: (screen: SnapshotNode) => string[]): Map<string, { screen: SnapshotNode }[]> =>
      Map.groupBy(
        screens.flatMap((screen) => getKeys(screen).map((key) => ({ key, screen }))),
        ({ key }) => key,
      );
    this.screensById = new Map(screens.map((screen) => [screen.id, screen]));
    this.resolvedNameHashes = new Set(tests.flatMap(({ proven = [] }) => proven));
    this.screensByRoute = indexScreens(({ routes = [] }) => routes.map(normalizeRoute));
    this.screensByName = indexScreens(({ id, declared, labels = [] }) =>
      [...(declared ? [id] : []), ...labels].map(normalizeName),
    );
    const transitions = tests.flatMap(({ checkpoints }) =>
      checkpoints.map((checkpoint, index) => ({
        key: getTransitionKey(views.get(checkpoints[index - 1]?.view ?? '')?.id, checkpoint),
        destinationId: views.get(checkpoint.view)?.id,
      })),
    );
    this.transitionsByKey = Map.groupBy(transitions, ({ key }) => key);
  }

  /** Returns the cached name index of `screen`, or of all screens if `screen` is undefined. */
  getNameIndex(screen?: SnapshotNode): NameIndex {
    const nameIndex =
      this.nameIndexCache.get(screen) ?? new NameIndex(screen ? [screen] : [...this.screensById.values()]);
    this.nameIndexCache.set(screen, nameIndex);
    return nameIndex;
  }

  findScreensByName(name: string): SnapshotNode[] {
    const matches =
      this.screensByName.get(normalizeName(name)) ?? this.screensByName.get(normalizeName(stripNumbers(name))) ?? [];
    return [...new Set(matches.map(({ screen }) => screen))];
  }

  findScreensByRoute(pattern: string): SnapshotNode[] {
    if (!pattern.includes('*') && !pattern.startsWith('#')) {
      return (this.screensByRoute.get(normalizeRoute(pattern)) ?? []).map(({ screen }) => screen);
    }
    return [...this.screensById.values()].filter(({ routes }) => routes?.some((route) => matchRoute(pattern, route)));
  }

  /**
   * Returns the screens that `transition` from `sourceScreen` reached in recorded tests. Empty if it was never
   * recorded.
   */
  findDestinations(sourceScreen: SnapshotNode | undefined, transition: ScreenTransition): SnapshotNode[] {
    const ids = new Set(
      this.transitionsByKey
        .get(getTransitionKey(sourceScreen?.id, transition))
        ?.map(({ destinationId }) => destinationId),
    );
    return [...ids].flatMap((id) => this.screensById.get(id ?? '') ?? []);
  }
}
