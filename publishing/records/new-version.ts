import { PREFIXES_WITH_PARTS } from '../../formats/registry.js';
import { fingerprint } from '../../model/hash.js';
import { distinct } from '../../model/lists.js';
import { partnerSetsOf } from '../../model/partner-sets.js';
import type { Seconds } from '../../model/time.js';
import type { Output, RecordHead } from '../../store/backend.js';
import type { UnitOfWork } from '../unit-of-work.js';
import type { Contender } from './contenders.js';
import type { Encoded, Rendered } from './rendered.js';

/** A record's head and output as they would be now, before it is settled whether they differ. */
export interface NewVersion {
  head: RecordHead;
  /** Null when the record is not public. */
  output: (Output & Encoded) | null;
  /** The addresses that `output` leaves out. */
  withheld?: string[];
}

/** The part of a head that is worked out anew also for a record that is not public. */
export type Placement = Pick<
  RecordHead,
  | 'id'
  | 'datestamp'
  | 'parentId'
  | 'rootId'
  | 'position'
  | 'renderer'
  | 'nextChange'
  | 'inheritance'
>;

/** The digest of a record that is not public. Its header still names its source's set. */
export const deletedDigest = (work: UnitOfWork, sourceId: number): string =>
  `deleted ${work.source(sourceId).name}`;

/** The sets are in a record's header. Without any, it has the digest of earlier releases. */
export const withSets = (digest: string, partnerSets: string[] | undefined): string =>
  partnerSets ? fingerprint(digest, String(partnerSets)) : digest;

export function publicDigest(
  sourceName: string,
  parentId: string | undefined,
  bodyJson: Buffer | string | undefined,
  { renderings }: Output,
): string {
  const rendered = Array.from(renderings.values(), ({ containers }) => containers);
  return fingerprint(sourceName, parentId, bodyJson, ...rendered);
}

/** What was once public leaves a deleted header, and what never was leaves no trace. */
export function hiddenVersion(
  work: UnitOfWork,
  placement: Placement,
  sourceId: number,
  previous: RecordHead | undefined,
): NewVersion {
  const never = { published: false, languages: [], openaire: false, sourceId };
  const kept = previous?.published ? previous : { ...never, formats: [], formerFormats: [] };
  const { keepSets } = work.source(kept.sourceId).settings;
  const partnerSets = keepSets && previous?.published ? previous.partnerSets : undefined;
  const digest = withSets(deletedDigest(work, kept.sourceId), partnerSets);
  const gone = { deleted: true, digest, partDigest: undefined, partnerSets };
  const cleared = { incomplete: undefined, draftDigest: undefined };
  return { head: { ...kept, ...placement, ...gone, ...cleared }, output: null };
}

/**
 * All that keeps a draft from the public: its output is dropped here, and never reaches a table
 * that the public reads. What is left tells only whether it has changed.
 */
export function draftVersion({ head }: NewVersion, hidden: NewVersion): NewVersion {
  const draftDigest = fingerprint(head.digest, head.partDigest, String(!head.incomplete));
  return { head: { ...hidden.head, draftDigest }, output: null };
}

/**
 * An incomplete finding aid gains no format for its XML, and loses none that it is live in: that
 * would show it as deleted. Changes `output`.
 */
function markIncomplete(
  { renderings }: Output,
  previous: RecordHead | undefined,
  now: Seconds,
): RecordHead['incomplete'] {
  const live = previous?.deleted === false ? previous.formats : [];
  for (const prefix of PREFIXES_WITH_PARTS) if (!live.includes(prefix)) renderings.delete(prefix);
  const keepsEarlierXml = PREFIXES_WITH_PARTS.some((prefix) => renderings.has(prefix));
  return previous?.incomplete ?? { since: now, keepsEarlierXml };
}

export function publicVersion(
  rendered: Rendered,
  { holding, sourceName, keepsSets }: Contender,
  placement: Placement,
  previous: RecordHead | undefined,
): NewVersion {
  const { output, withheld } = rendered;
  const partnerSets = keepsSets ? partnerSetsOf(holding.setSpecs) : undefined;
  const { parentId, position } = placement;
  const incomplete = holding.isIncomplete && markIncomplete(output, previous, placement.datestamp);
  const isHeldBack = (prefix: string): boolean =>
    PREFIXES_WITH_PARTS.includes(prefix) && !output.renderings.has(prefix);
  const formats = incomplete
    ? rendered.formats.filter((each) => !isHeldBack(each))
    : rendered.formats;
  const had = [...(previous?.formats ?? []), ...(previous?.formerFormats ?? [])];
  const digest = rendered.digest ?? publicDigest(sourceName, parentId, output.json, output);
  const { fragment } = output;
  const head: RecordHead = {
    published: true,
    deleted: false,
    languages: rendered.languages,
    openaire: rendered.openaire,
    sourceId: holding.sourceId,
    sourceIdentifier: rendered.sourceIdentifier,
    baseUrl: rendered.baseUrl,
    publisher: rendered.publisher,
    formats,
    formerFormats: distinct(had).filter((prefix) => !formats.includes(prefix)),
    partnerSets,
    digest: withSets(digest, partnerSets),
    partDigest: fragment && fingerprint(JSON.stringify([parentId, position, fragment])),
    incomplete,
    // Last: on Node 20, adding these keys after a spread takes fifty times as long.
    ...placement,
  };
  // The digest covers the XML to come. It is not stored, so that nothing can serve a part of it.
  if (incomplete) for (const prefix of PREFIXES_WITH_PARTS) output.renderings.delete(prefix);
  return { head, output, withheld };
}
