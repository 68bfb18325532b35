import { portalWriterFor } from '../../formats/portals/index.js';
import { PortalRecord } from '../../formats/portals/portal-record.js';
import { isDefined } from '../../model/lists.js';
import type { Body } from '../../model/record.js';
import type { RecordHead } from '../../store/backend.js';
import type { UnitOfWork } from '../unit-of-work.js';
import { publicDigest, withSets, type NewVersion } from './new-version.js';
import { isOfStoreFormat1, isOutdated } from './output-version.js';
import { withoutLayout } from './output.js';

// When a record that is published again keeps its datestamp. Harvesters fetch it again if it moves.

/**
 * Store format 1 had no portal's format, so nobody can have harvested one from it, and a first
 * harvest is a full one. A record that gains them on that upgrade has nothing new to announce.
 */
function hasSameFormats(head: RecordHead, previous: RecordHead): boolean {
  const known = isOfStoreFormat1(previous)
    ? head.formats.filter((prefix) => !portalWriterFor(prefix))
    : head.formats;
  return String(known) === String(previous.formats);
}

/**
 * Whether a body that has changed is still written the same in the portals' formats that it had.
 * Those are not stored, so no digest covers them.
 */
function isSameForPortals(
  { head, output }: NewVersion,
  previous: RecordHead,
  storedJson: string | undefined,
): boolean {
  const writers = previous.formats.map(portalWriterFor).filter(isDefined);
  if (writers.length === 0 || !output) return true;
  if (storedJson === undefined) return false;
  const written = ({ sourceIdentifier, parentId }: RecordHead, body: Body): string => {
    const record = new PortalRecord({ body, sourceIdentifier, parentId });
    const serving = { identifier: head.id, provider: '' };
    return withoutLayout(writers.map((writer) => writer.write(record, serving)).join(''));
  };
  return written(head, output.body) === written(previous, JSON.parse(storedJson) as Body);
}

/** A finding aid has become whole, and harvesters may not have the XML that it is served with now. */
function completesChange(head: RecordHead, previous: RecordHead): boolean {
  if (head.incomplete || !previous.incomplete) return false;
  const { since, keepsEarlierXml } = previous.incomplete;
  return !keepsEarlierXml || previous.datestamp >= since;
}

/** `after` has all that `before` has, and perhaps more keys. */
function extendsData(after: unknown, before: unknown): boolean {
  if (typeof before !== 'object' || before === null) return after === before;
  if (typeof after !== 'object' || after === null) return false;
  if (Array.isArray(before) && (after as unknown[]).length !== before.length) return false;
  return Object.entries(before).every(([key, value]) =>
    extendsData(Reflect.get(after, key), value),
  );
}

/**
 * Whether an upgrade has only added fields to a record's body. Its XML and all that could be asked
 * of it before are then the same, so harvesters need not fetch it again.
 */
function hasOnlyNewFields(
  work: UnitOfWork,
  { head, output }: NewVersion,
  previous: RecordHead,
  storedJson: string | undefined,
): boolean {
  if (!output?.json || storedJson === undefined) return false;
  const { name } = work.source(head.sourceId);
  const digest = publicDigest(name, head.parentId, storedJson, output);
  if (withSets(digest, head.partnerSets) !== previous.digest) return false;
  return extendsData(JSON.parse(output.json.toString()), JSON.parse(storedJson));
}

/**
 * Whether harvesters would get nothing new. `storedJson` is the body that `previous` has. It is
 * needed only after an upgrade, and when a source has taken over a DocStore's copy unchanged.
 */
export function keepsDatestamp(
  work: UnitOfWork,
  version: NewVersion,
  previous: RecordHead,
  { storedJson, isTakenOver }: { storedJson: string | undefined; isTakenOver: boolean },
): boolean {
  const { head } = version;
  if (!hasSameFormats(head, previous) || completesChange(head, previous)) return false;
  if (head.digest === previous.digest) return true;
  return (
    head.deleted === previous.deleted &&
    String(head.languages) === String(previous.languages) &&
    String(head.partnerSets) === String(previous.partnerSets) &&
    (isTakenOver ||
      (isOutdated(previous) && hasOnlyNewFields(work, version, previous, storedJson))) &&
    isSameForPortals(version, previous, storedJson)
  );
}
