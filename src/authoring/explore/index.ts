import { basename, join, resolve } from 'node:path';
import type { Project } from '../../config/project.ts';
import type { Contracts } from '../../contracts/contracts.ts';
import { applyCrawledPages } from '../../contracts/snapshot.ts';
import { readContracts, writeContracts } from '../../contracts/store/contract-directory.ts';
import { indentLines, sanitizeLine } from '../../results/terminal-text.ts';
import { UsageError } from '../../shared/diagnostics.ts';
import { getRoute } from '../../shared/route.ts';
import { formatCount, truncateList } from '../../shared/text.ts';
import { AuthoringBrowser, type AuthoringBrowserOptions } from '../authoring-browser.ts';
import { formatRelativePath, formatRunCommand, getSpecsDirectory } from '../scenario-file.ts';
import { Crawler, type CrawlLimits } from './crawler.ts';
import { writeStarterScenarios } from './starter-scenarios.ts';

const MAX_LISTED_ITEM_COUNT = 12;
const LIMIT_FLAGS = { maxScreens: '--max-screens', maxTime: '--max-time' };

export interface ExploreOptions extends AuthoringBrowserOptions, CrawlLimits {
  /** Compares with the existing contracts instead of writing them. */
  check?: boolean;
  /** Writes starter scenarios. A string value is the output directory. */
  scenarios?: string | true;
}

function formatCrawlSummary(
  { crawledPages, skippedActions, networkGuard, errors, exceededLimit }: Crawler,
  { secrets }: AuthoringBrowser,
): string {
  const formatList = (heading: string, items: Iterable<string>, maxCount = MAX_LISTED_ITEM_COUNT): string[] => {
    const uniqueItems = [...new Set(items)].map((item) => sanitizeLine(secrets.redactText(item)));
    const lines = truncateList(uniqueItems, maxCount);
    return uniqueItems.length > 0 ? [`${heading}\n${indentLines(lines.join('\n'))}`] : [];
  };
  const screenIds = new Set(crawledPages.map(({ screenId }) => screenId));
  return [
    ...formatList(`Visited ${formatCount(screenIds.size, 'screen')}`, screenIds, Infinity),
    ...formatList('Skipped actions', skippedActions),
    ...formatList('Blocked requests', networkGuard.blockedRequests),
    ...formatList('Errors', errors),
    ...(exceededLimit ? [`Stopped at ${LIMIT_FLAGS[exceededLimit]}, so the remaining screens were not crawled.`] : []),
  ].join('\n\n');
}

/** Crawls the application and returns the contracts before (`baseline`) and after (`current`) the crawl. */
export async function exploreApplication(
  project: Project,
  options: ExploreOptions,
): Promise<{ baseline: Contracts; current: Contracts }> {
  const { contracts: contractsDirectory, masks } = project.settings;
  const baselineContracts = readContracts(contractsDirectory);
  if (options.check && baselineContracts.screens.length === 0) {
    throw new UsageError({
      message: `No contracts found in ${formatRelativePath(contractsDirectory)}`,
      hint: 'Run explore without --check first.',
    });
  }
  await using authoringBrowser = await AuthoringBrowser.launchBrowser(project, options);
  const crawler = await Crawler.crawlApplication(authoringBrowser, options);
  console.log(`${formatCrawlSummary(crawler, authoringBrowser)}\n`);
  const pages = authoringBrowser.secrets.redactData(
    crawler.crawledPages.map(({ page }) => page),
    ['kind', 'type', 'role'],
  );
  const loginSuffix = options.session ? ` after ${basename(options.session)}` : '';
  const name = authoringBrowser.secrets.redactText(`explore ${getRoute(authoringBrowser.url.href)}${loginSuffix}`);
  const currentContracts = applyCrawledPages(baselineContracts, pages, {
    masks,
    name,
    isComplete: !crawler.exceededLimit && !crawler.isIncomplete,
  });
  if (!options.check) {
    writeContracts(contractsDirectory, currentContracts);
    console.log(
      `Wrote the screen contracts to ${formatRelativePath(contractsDirectory)}. To detect drift, rerun explore with --check.`,
    );
  }
  if (options.scenarios) {
    const outputDirectory =
      options.scenarios === true ? join(getSpecsDirectory(project), 'explored') : resolve(options.scenarios);
    const { writtenCount, skippedCount } = writeStarterScenarios(
      crawler.crawledPages,
      outputDirectory,
      authoringBrowser,
      options.session,
    );
    console.log(
      `Wrote ${formatCount(writtenCount, 'scenario file')} to ${formatRelativePath(outputDirectory)}${skippedCount > 0 ? `, and skipped ${skippedCount} existing` : ''}.`,
    );
    console.log(
      `Unlike explore, these scenarios submit forms. Review them, then run: ${formatRunCommand(outputDirectory, authoringBrowser)}`,
    );
  }
  return { baseline: baselineContracts, current: currentContracts };
}
