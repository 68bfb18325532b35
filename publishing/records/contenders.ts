import { forPublishing } from '../../formats/candidate.js';
import type { Candidate } from '../../model/candidate.js';
import { withoutEmptySupplement } from '../../model/content.js';
import {
  isUndoneCreation,
  partIdentifier,
  type Holding,
  type HoldingKey,
  type Undone,
} from '../../model/holding.js';
import { UnreadableRecord } from '../../model/quarantine.js';
import { isInForce } from '../../model/ruling.js';
import type { RecordHead } from '../../store/backend.js';
import type { UnitOfWork } from '../unit-of-work.js';

/** A holding as the publishing rule takes it. Of a record's contenders, one is served. */
export type Contender = Candidate & { holding: Holding; keepsSets?: boolean };

/** The key of a component's parent, or of its finding aid. */
export function keyAbove(
  { sourceId, part }: Holding,
  which: 'parent' | 'root',
): HoldingKey | undefined {
  const key = which === 'parent' ? part?.parentKey : undefined;
  return part && { sourceId, identifier: partIdentifier(part.root, key) };
}

/** Those of a record's holdings that may be served. Each reads its original only when asked. */
export function contendersAmong(
  work: UnitOfWork,
  holdings: Holding[],
  parentOf: (holding: Holding) => RecordHead | undefined,
): Contender[] {
  const isOfEarlierFindingAid = (holding: Holding): boolean => {
    const key = keyAbove(holding, 'root');
    const root = key && work.holding(key);
    return root !== undefined && root.componentsDigest !== holding.componentsDigest;
  };
  // A duplicate must not open what a holding that has been undone restricted.
  const ofUndoneCreation = holdings.find(isUndoneCreation)?.undone?.restriction;
  const restrictionOn = (holding: Holding): Undone['restriction'] =>
    holding.undone?.restriction ?? ofUndoneCreation;
  // A copy's output has no place for a curator's statement.
  const hasRuledRights = ({ recordId }: Holding): boolean =>
    work.rulingsOf(recordId).some((each) => each.kind === 'rights' && isInForce(each, work.tx.now));
  // A finding aid is never a mixture of two partners' versions. A draft's has only its own.
  const fitsParent = (holding: Holding): boolean => {
    const parent = parentOf(holding);
    return parent?.sourceId === holding.sourceId || parent?.draftDigest !== undefined;
  };
  return holdings
    .filter((holding) => !holding.reserved)
    .filter((holding) => !holding.part || fitsParent(holding))
    .map((holding) => ({
      holding,
      provenance: holding.provenance,
      deleted: holding.deleted,
      inDoubt: holding.inDoubt ?? (restrictionOn(holding) && true),
      laterStatement: restrictionOn(holding)?.statement,
      isSkipped: holding.isSkipped,
      isOutdated: isOfEarlierFindingAid(holding),
      elsewhere: holding.elsewhere,
      sourceName: work.source(holding.sourceId).name,
      keepsSets: work.source(holding.sourceId).settings.keepSets,
      read() {
        const interpretation = work.interpretation(holding);
        if (!interpretation.reading) throw new UnreadableRecord(interpretation.faults[0]);
        // A new rule or selector may leave it without a title. Its last good version then stays.
        const untitled = interpretation.faults.find(({ cause }) => cause === 'missing-title');
        if (untitled && !holding.isCopy) throw new UnreadableRecord(untitled);
        const read = forPublishing(interpretation, work.policy(holding.sourceId));
        if (holding.continuesCopy && !hasRuledRights(holding))
          read.content = withoutEmptySupplement(read.content);
        return read;
      },
    }));
}
