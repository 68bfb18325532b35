import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { PARTNER_OPTIONS } from './runs/options.js';
import { mistake, readValue } from '../config/given.js';
import { httpUrl } from '../config/values.js';
import { openDryRun, type BatchWriter } from '../ingest/run/batch-writer.js';
import { harvestSource } from '../ingest/adapters.js';
import { describe } from '../model/content.js';
import { SheafError } from '../model/errors.js';
import { partIdentifier } from '../model/holding.js';
import type { OriginDescription } from '../model/provenance.js';
import { publish, type Inheritance } from '../model/publish.js';
import type { Fault } from '../model/quarantine.js';
import type { Access } from '../model/rights/statements.js';
import type { Policy } from '../model/source.js';
import { currentTime } from '../model/time.js';
import { rejectionOf, type Entry } from '../publishing/batch.js';
import { configure } from './configure.js';
import type { Content, Description } from './published-types.js';

export interface HarvestOptions {
  /** The metadata format to ask for, such as `oai_dc`. */
  prefix: string;
  set?: string;
  /** A day, or a time in UTC. Both bounds are inclusive. */
  from?: string;
  until?: string;
  /** The statement for records that have no recognised one. */
  defaultRights?: string;
  /** Reject records that have no recognised statement. Default: false. */
  requireRights?: boolean;
  defaultLanguage?: string;
  /** Sent as `From`, so that the partner can reach you. */
  oaiPmhAdminEmail?: readonly string[];
  /** As the flags of the same names. Times are in seconds. */
  harvestTimeout?: number;
  harvestRetries?: number;
  harvestRetryWait?: number;
  /** Ends the harvest with the error `INTERRUPTED`. */
  signal?: AbortSignal;
}

export type Harvested =
  | {
      type: 'record';
      /** The partner's. */
      identifier: string;
      /** For a component: the identifier of the unit above it. */
      parent?: string;
      provenance: OriginDescription[];
      /** These two are gated, as they would be served. */
      content: Content;
      description: Description;
      access: Access;
      /** The statement that decided `access`. */
      rights?: string;
      /** The partner's XML, not gated. */
      original: string;
    }
  | { type: 'deleted'; identifier: string; provenance: OriginDescription[] }
  | { type: 'rejected'; identifier?: string; faults: Fault[]; raw: string };

/** The iterator's return value. */
export interface HarvestResult {
  warnings: string[];
}

const KEYS = [
  'prefix',
  'set',
  'from',
  'until',
  'defaultRights',
  'requireRights',
  'defaultLanguage',
  ...PARTNER_OPTIONS,
] as const;

/** Entries arrive with each finding aid before its components, which inherit from it. */
function entryConverter(policy: Policy): (entry: Entry) => Harvested | undefined {
  let units = new Map<string, Inheritance>();
  return (entry) => {
    if (entry.type === 'end-of-parts') return undefined;
    if (entry.type === 'deleted') {
      return { type: 'deleted', identifier: entry.identifier, provenance: entry.provenance };
    }
    if (entry.type !== 'record' || !entry.part) units = new Map();
    const rejection = rejectionOf(entry);
    if (rejection) {
      const { identifier, faults, raw } = rejection;
      return { type: 'rejected', identifier, faults, raw };
    }
    if (entry.type !== 'record') return undefined;
    const { identifier, part, reading, original } = entry;
    const parent = part && partIdentifier(part.root, part.parentKey);
    const above = parent === undefined ? {} : units.get(parent);
    const candidate = { ...entry, sourceName: '', deleted: false, read: () => reading };
    const { body, inheritance } = publish([candidate], [], () => policy, currentTime(), above);
    // Without its parent, it is a component of a finding aid that was rejected.
    if (!above || !body) return undefined;
    units.set(identifier, inheritance);
    const { content, provenance, tier } = body;
    const gated = {
      content: content as Content,
      description: describe(content) as Description,
      access: tier.access,
      rights: tier.statement,
    };
    return { type: 'record', identifier, parent, provenance, ...gated, original: original.text };
  };
}

/**
 * Every record of an OAI-PMH list, through the same retries, salvage and gate as `sheaf harvest`,
 * and with no store. It reads no faster than you do, and throws if the list cannot be read to its end.
 */
export async function* harvest(
  url: string,
  { signal, ...given }: HarvestOptions,
): AsyncGenerator<Harvested, HarvestResult> {
  const endpoint = readValue(httpUrl, url, 'url', '');
  const { options } = await configure(KEYS, given);
  const { prefix, set, defaultRights, requireRights, defaultLanguage } = options;
  if (prefix === undefined) throw mistake('prefix', 'name the metadata format to ask for');
  const policy = { defaultRights, requireRights, defaultLanguage };
  const preview = await openDryRun(undefined, 'partner', {
    flags: { ...policy, url: endpoint, prefix, set },
  });
  const stopper = new AbortController();
  const stop = signal ? AbortSignal.any([signal, stopper.signal]) : stopper.signal;
  const queue = new PassThrough({ objectMode: true });
  const convert = entryConverter(policy);
  const commit: BatchWriter['commit'] = async (batch) => {
    for (const item of batch.entries.map(convert)) {
      if (!item || stop.aborted || queue.write(item)) continue;
      await once(queue, 'drain', { signal: stop }).catch(() => undefined);
    }
    return preview.commit(batch);
  };
  const run = harvestSource({ ...preview, commit }, { ...options, signal: stop });
  const ended = run.catch(() => undefined).then(() => queue.end());
  try {
    yield* queue as AsyncIterable<Harvested>;
    const { error, warnings } = await run;
    if (stop.aborted) throw new SheafError('INTERRUPTED', 'the harvest was stopped');
    if (error !== undefined) throw new SheafError('BAD_INPUT', error);
    return { warnings };
  } finally {
    stopper.abort();
    await ended;
  }
}
