import { createRequire } from 'node:module';
import type * as Tldts from 'tldts';

/** Loaded on the first cross-host URL, because most apps have none and the public suffix list takes time to parse. */
let tldts: typeof Tldts | undefined;

/** Classifies URLs as first-party or third-party. */
export class FirstPartySites {
  private readonly hosts = new Set<string>();

  addUrl(url: string): void {
    const host = URL.parse(url)?.hostname;
    if (host) this.hosts.add(host);
  }

  /** True if `url` has the registrable domain of a registered host, or has no host (for example, a blob URL). */
  containsUrl(url: string): boolean {
    const host = URL.parse(url)?.hostname;
    if (!host || this.hosts.size === 0 || this.hosts.has(host)) return true;
    const site = getSite(host);
    return this.hosts.values().some((firstPartyHost) => getSite(firstPartyHost) === site);
  }
}

function getSite(host: string): string {
  tldts ??= createRequire(import.meta.url)('tldts') as typeof Tldts;
  return tldts.getDomain(host, { allowPrivateDomains: true }) ?? host;
}
