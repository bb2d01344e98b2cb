import { readContracts } from '../../contracts/store/contract-directory.ts';
import { loadManifest } from '../../driver/load-manifest.ts';
import type { PageDriver } from '../../driver/page-driver.ts';
import type { Manifest } from '../../external-formats/ai-operable-manifest.ts';
import { createManifestModules } from '../../external-formats/ai-operable-modules.ts';

/** Returns the modules derived from the contracts, overridden by those of the configured manifest. */
export function loadKnownModules(driver: PageDriver): Manifest {
  return {
    modules: { ...createManifestModules(readContracts(driver.settings.contracts)), ...loadManifest(driver)?.modules },
  };
}
