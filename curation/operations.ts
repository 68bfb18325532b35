import type { SourceStatus } from '../ingest/run/status.js';
import type { GivenSettings } from '../model/merge-settings.js';
import type { PortalName, PortalReport, SourceReport } from '../model/report.js';
import type { SourceSettings } from '../model/source.js';
import type { WriteStore } from '../publishing/write-store.js';
import type { Tables } from '../store/backend.js';
import { acceptDeletions, type DeletionOrder } from './deletions.js';
import type { PublicView } from './explain/explain.js';
import { publishSource, type PublicationOrder } from './publish-source.js';
import { resolve, type Resolution } from './quarantine/resolve.js';
import { discard, reopen, type EntryOrder } from './quarantine/status.js';
import { rekey, type RekeyOrder } from './rekey/rekey.js';
import { reprocess } from './reprocess.js';
import { lift, rule } from './rulings.js';
import { undo, type UndoOrder } from './undo.js';

interface Reprocess {
  source?: string;
  dryRun?: boolean;
  flags: SourceSettings;
}

export interface WriteContext {
  store: WriteStore;
  signal: AbortSignal;
  /** What `sheaf.yaml` says of a source now. */
  declared: (name: string) => GivenSettings['declared'];
}

/** All that a curator can change. Each takes and gives plain data, so another process can do it. */
export const WRITES = {
  rule: ({ store }: WriteContext, order: Parameters<typeof rule>[1]) => rule(store, order),
  lift: ({ store }: WriteContext, order: Parameters<typeof lift>[1]) => lift(store, order),
  discard: ({ store }: WriteContext, order: EntryOrder) => discard(store, order),
  reopen: ({ store }: WriteContext, order: EntryOrder) => reopen(store, order),
  acceptDeletions: ({ store }: WriteContext, order: DeletionOrder) => acceptDeletions(store, order),
  resolve: ({ store, signal }: WriteContext, resolution: Resolution) =>
    resolve(store, { ...resolution, signal }),
  publish: ({ store, declared }: WriteContext, order: PublicationOrder) =>
    publishSource(store, order, declared(order.source)),
  undo: ({ store, signal }: WriteContext, order: UndoOrder) => undo(store, order, signal),
  rekey: ({ store, signal }: WriteContext, order: RekeyOrder) => rekey(store, order, { signal }),
  reprocess: ({ store, signal, declared }: WriteContext, { flags, ...options }: Reprocess) =>
    reprocess(store, {
      ...options,
      signal,
      given: (name) => ({ flags, declared: declared(name) }),
    }),
};

export type Write = keyof typeof WRITES;
export type InputOf<Name extends Write> = Parameters<(typeof WRITES)[Name]>[1];
export type ResultOf<Name extends Write> = Awaited<ReturnType<(typeof WRITES)[Name]>>;

/** What the private resolvers work with. */
export interface Curation {
  publicView: PublicView;
  /** Throws `UNSUPPORTED` in front of a DocStore, as all that follow do. */
  tables(): Promise<Tables>;
  report(source: string): Promise<SourceReport>;
  portalReport(source: string, portal: PortalName): Promise<PortalReport>;
  status(mostRuns: number): Promise<SourceStatus[]>;
  /** Why `sheaf.yaml` as it is now is not in force. */
  configurationError(): Promise<string | undefined>;
  harvestNow(source: string, full: boolean): Promise<boolean>;
  /** The curator's name is added to the input, as its `author`. */
  write<Name extends Write>(name: Name, input: InputOf<Name>): Promise<ResultOf<Name>>;
}
