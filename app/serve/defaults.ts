import { existsSync } from 'node:fs';
import type { Configuration } from '../../config/configuration.js';
import { SheafError } from '../../model/errors.js';
import { ALL_INTERFACES, LOOPBACK } from '../../server/http/listen.js';

type Choices = Configuration<'store' | 'documentStoreUrl' | 'oaiPmhBaseUrl' | 'host'>;

const HANDLER_DOCSTORE = 'http://localhost:6001/v0';

/** Whether `sheaf.yaml` says where records come from, so that an empty store will fill. */
export function declaresSources({ sources }: Configuration): boolean {
  return [...sources.values()].some(({ url, paths }) => url !== undefined || paths !== undefined);
}

function chooseStore(configuration: Choices): void {
  const { options, origins } = configuration;
  const store = origins.get('store');
  const docStore =
    options.documentStoreUrl === undefined ? undefined : origins.get('documentStoreUrl');
  if (store && docStore) {
    if (store.rank === docStore.rank) {
      throw new SheafError(
        'USAGE',
        `${store.place} and ${docStore.place} each name a store: give only one`,
      );
    }
    if (store.rank < docStore.rank) {
      options.documentStoreUrl = undefined;
      origins.set('documentStoreUrl', store);
    }
  } else if (!store && !docStore && options.oaiPmhBaseUrl !== undefined) {
    const ours = existsSync(options.store) || declaresSources(configuration);
    if (!ours) options.documentStoreUrl = HANDLER_DOCSTORE;
  }
  // So that `--print-configuration` shows only the store that is served.
  if (options.documentStoreUrl !== undefined) Reflect.deleteProperty(options, 'store');
}

/** A public base URL says that others are meant to connect, as they can to the repo handler. */
export function applyDefaults(configuration: Choices): void {
  const { options } = configuration;
  options.host ??= options.oaiPmhBaseUrl === undefined ? LOOPBACK : ALL_INTERFACES;
  chooseStore(configuration);
}
