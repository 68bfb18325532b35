import type { Rejection } from '../model/quarantine.js';
import { idFor } from '../store/commit/quarantine-desk.js';
import type { Entry, RejectedEntry } from '../store/entries.js';
import type { Destination } from './destination.js';
import type { Notes } from './notes.js';
import { hashOf, NumberSet } from './number-set.js';

export function rejectionOf(entry: Entry): Rejection | undefined {
  if (entry.type === 'rejected') return entry.rejection;
  return entry.type === 'record' ? entry.refusal : undefined;
}

const essence = ({ raw }: Rejection): string => raw.replace(/\s+/g, '');

/** Neither the same record again, nor an earlier version of it. */
function isAnother(earlier: Rejection, later: Rejection): boolean {
  const isSuperseded = (earlier.datestamp ?? NaN) < (later.datestamp ?? NaN);
  return !isSuperseded && essence(earlier) !== essence(later);
}

/** With no identifier, it is filed by its bytes. */
function displaced(earlier: Rejection): RejectedEntry {
  const { identifier = '', faults, title, raw, rawIsCut, place, provenance, datestamp } = earlier;
  const message = `another refused record came under its identifier, "${identifier}"`;
  const kept = { title, raw, rawIsCut, place, provenance: provenance.slice(0, 1), datestamp };
  return {
    type: 'rejected',
    rejection: { ...kept, faults: [{ cause: 'repeated-identifier', message }, ...faults] },
  };
}

/**
 * The quarantine has one entry for an identifier, which the last refused record takes. This commit
 * gives an entry of its own to each different one that the same run had put there before.
 */
export function keepingNamesakes(destination: Destination, notes: Notes): Destination['commit'] {
  const { store, source, dryRun } = destination;
  const refused = new NumberSet();
  return async (batch) => {
    if (!store || !source || dryRun || batch.reprocess) return destination.commit(batch);
    const rejections = batch.entries.map(rejectionOf);
    const ids = rejections.flatMap((each) =>
      each?.identifier === undefined || refused.add(hashOf(each.identifier))
        ? []
        : idFor(source.id, each.identifier),
    );
    if (ids.length === 0) return destination.commit(batch);

    const filed = await store.tables.quarantine({ ids, status: 'open' });
    const last = new Map<string | undefined, Rejection>(
      filed.filter(({ seen }) => seen === batch.pass).map((entry) => [entry.identifier, entry]),
    );
    const result = await destination.commit(batch);
    const entries: RejectedEntry[] = [];
    for (const [index, later] of rejections.entries()) {
      if (!later?.identifier || result.verdicts[index]?.outcome !== 'quarantined') continue;
      const earlier = last.get(later.identifier);
      last.set(later.identifier, later);
      if (!earlier || !isAnother(earlier, later)) continue;
      entries.push(displaced(earlier));
      notes.warn('different refused records came under this identifier', later.identifier);
    }
    // They have been counted, so this commit is no part of the run's.
    if (entries.length > 0) await destination.commit({ entries, pass: batch.pass });
    return result;
  };
}
