import type { Holding } from '../model/holding.js';
import type { QuarantineEntry } from '../model/quarantine.js';
import type { Checkpoint } from '../model/run.js';
import type { Source } from '../model/source.js';

// Format version 1 had other keys in some of its JSON. A row is translated as it is read, and is
// saved in today's form when it next changes, so an upgrade need not rewrite a large store.

interface OldHolding extends Holding {
  basis?: string;
  rivals?: string[];
  edition?: string;
}

export function upgradeHolding(stored: OldHolding): Holding {
  if (stored.reader === 'docstore') stored.isCopy = true;
  if ((stored.basis ?? stored.rivals ?? stored.edition) === undefined) return stored;
  const { basis, rivals, edition, ...holding } = stored;
  return {
    ...holding,
    policyDigest: basis,
    competingVersions: rivals,
    componentsDigest: edition ?? holding.componentsDigest,
  };
}

interface OldCheckpoint extends Checkpoint {
  scope?: string;
  since?: number;
  list?: { listed: number };
}

/** The only cursor was that of OAI-PMH, and its keys stood in the checkpoint itself. */
export function upgradeSource(source: Source): Source {
  const { scope, since, list, ...checkpoint }: OldCheckpoint = source.checkpoint ?? {};
  if (scope === undefined) return source;
  const cursor = { adapter: 'oai-pmh', value: { scope, since, list }, resumesAfter: list?.listed };
  return { ...source, checkpoint: { ...checkpoint, cursor } };
}

/** All that was refused was XML, apart from a DocStore's documents, which were in no pass. */
export function upgradeEntry(stored: Omit<QuarantineEntry, 'revision'>): QuarantineEntry {
  const entry = { revision: 0, ...stored };
  const isDocument = entry.seen === 0 && entry.runId === undefined && entry.reader === undefined;
  return isDocument ? { ...entry, reader: 'docstore' } : entry;
}
