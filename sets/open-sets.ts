import { isDefined } from '../model/lists.js';
import type { Logger } from '../telemetry/logger.js';
import { languageSets, openaireSet } from './built-in.js';
import { readConfigurableFile } from './configurable-file.js';
import { NO_RECORDS, type SetFamily } from './family.js';
import { withPartnerSets } from './partner-sets.js';
import { Reloading } from './reloading.js';
import type { Sets } from './sets.js';
import { readSourcesFile } from './sources-file.js';
import { storeSourceSets } from './store-sources.js';

interface SetOptions {
  /** Without it, each source of our own stores is a set. */
  sourcesPath?: string;
  /** Without it, there is no configurable set. */
  configurablePath?: string;
  /** False for a DocStore: it has base URLs but no sources, so names make no sets. Default: true. */
  namedSources?: boolean;
  logger: Logger;
}

const POLL_MS = 250;

/** Rejects with a `SheafError` that names file, line and cause when a set file is bad. */
export async function openSets(options: SetOptions): Promise<Sets & { close(): void }> {
  const { sourcesPath, configurablePath, namedSources = true, logger } = options;
  const sources = sourcesPath
    ? new Reloading(sourcesPath, (path) => readSourcesFile(path, namedSources, logger), logger)
    : undefined;
  const configurable = configurablePath
    ? new Reloading(
        configurablePath,
        (path, watch) => readConfigurableFile(path, watch, logger),
        logger,
      )
    : undefined;
  const storeSources = namedSources ? storeSourceSets() : undefined;

  let families: SetFamily[] = [];
  const refresh = (): void => {
    sources?.refresh();
    configurable?.refresh();
    const bySource = sources?.current ?? storeSources;
    const fromFiles = [
      bySource && namedSources ? withPartnerSets(bySource) : bySource,
      configurable?.current,
    ];
    families = [languageSets, openaireSet, ...fromFiles.filter(isDefined)];
  };
  refresh();
  // `specsOf` runs for every header, too often to check the files, so a timer checks them.
  const timer = (sources ?? configurable) && setInterval(refresh, POLL_MS).unref();

  const locate = (spec: string): [family: SetFamily | undefined, child: string | undefined] => {
    const colon = spec.indexOf(':');
    const top = colon < 0 ? spec : spec.slice(0, colon);
    const child = colon < 0 ? undefined : spec.slice(colon + 1);
    return [families.find((family) => family.spec === top), child];
  };

  return {
    list(values) {
      refresh();
      return families.flatMap((family) => family.list(values));
    },
    specsOf(header) {
      const specs: string[] = [];
      for (const family of families) family.collect(header, specs);
      return specs;
    },
    define(spec) {
      const [family, child] = locate(spec);
      // An edit can remove a set between `specsOf` and this call.
      return family?.define(child) ?? { spec, name: spec };
    },
    async select(spec, values) {
      refresh();
      const [family, child] = locate(spec);
      return family ? family.select(child, values) : NO_RECORDS;
    },
    sourceNameOf: (baseUrl) => sources?.current.sourceNameOf(baseUrl),
    close: () => clearInterval(timer),
  };
}
