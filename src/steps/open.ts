import { createOriginDeniedFailure, isUrlAllowed } from '../driver/agent-restrictions.ts';
import { loadManifest } from '../driver/load-manifest.ts';
import { runNavigation } from '../driver/navigate.ts';
import type { PageDriver } from '../driver/page-driver.ts';
import { canOpenModule, findModuleByName } from '../external-formats/ai-operable-manifest.ts';
import { defineStep } from '../runner/step-definition.ts';
import { StepFailure } from '../shared/failure.ts';
import { nameSchema } from '../shared/schemas.ts';
import { formatSuggestion } from '../shared/suggest.ts';
import { quoteText } from '../shared/text.ts';
import { idleOptionShape } from './action-options.ts';

const isModuleName = (destination: string): boolean => !/[/.?#:]/.test(destination);

export const openStep = defineStep({
  verb: 'open',
  synonymPattern: /^(goto|visit|navigate)/i,
  description: 'Loads a page.',
  argument: nameSchema.describe("A path or URL, or the name of a manifest's module"),
  options: idleOptionShape,
  role: 'acts',
  traits: { opensUrl: true },
  loadsPage: true,
  canRepeat: () => true,
  references: (pattern) => (isModuleName(pattern) ? [] : [{ kind: 'route', pattern }]),
  async run(context, destination, stepOptions) {
    const { baseURL, agentRestrictions } = context.session;
    const pathOrUrl = resolveModuleRoute(destination, context.session) ?? destination;
    const url = URL.canParse(pathOrUrl, baseURL) ? new URL(pathOrUrl, baseURL).href : pathOrUrl;
    if (!isUrlAllowed(agentRestrictions, url)) throw new StepFailure(createOriginDeniedFailure(url));
    context.session.addFirstPartyUrl(url);
    const renewLogin = context.session.getLoginRenewal?.(url);
    await runNavigation(context, (page, options) => page.goto(url, options), { ...stepOptions, renewLogin });
  },
});

function resolveModuleRoute(destination: string, driver: PageDriver): string | undefined {
  const manifest = loadManifest(driver);
  if (!manifest || !(isModuleName(destination) || Object.hasOwn(manifest.modules, destination))) return undefined;
  const module = findModuleByName(manifest, destination);
  if (module && canOpenModule(module)) return module.route;
  const moduleNames = Object.keys(manifest.modules);
  const failure = module
    ? {
        message: `The module ${quoteText(destination)} is at ${module.route}, which requires a route parameter: open its full path`,
      }
    : {
        message: `The manifest has no module ${quoteText(destination)}`,
        offered: moduleNames,
        hint: formatSuggestion(destination, moduleNames),
      };
  throw new StepFailure({ kind: 'unknown-module', ...failure });
}
