import type { Interpreted } from '../../formats/interpret.js';
import { portalPrefixesOf } from '../../formats/portals/index.js';
import { PREFIXES_WITH_PARTS } from '../../formats/registry.js';
import { fingerprint } from '../../model/hash.js';
import { distinct } from '../../model/lists.js';
import { isOpenaireData } from '../../model/openaire.js';
import { partnerSetsOf } from '../../model/partner-sets.js';
import type { Publication } from '../../model/publish.js';
import { titleLanguages } from '../../model/record.js';
import type { Seconds } from '../../model/time.js';
import { withhold } from '../../model/withhold.js';
import type { Output, RecordHead } from '../../store/backend.js';
import type { UnitOfWork } from '../unit-of-work.js';
import type { Contender } from './contenders.js';
import { outputOf } from './output.js';

/** A record's head and output as they would be now, before it is settled whether they differ. */
export interface NewVersion {
  head: RecordHead;
  /** Null when the record is not public. */
  output: Output | null;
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
  bodyJson: string | undefined,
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

/** Renders a public record. `interpreted` is absent when its original can no longer be read. */
export function publicVersion(
  {
    body,
    withheld,
    winner,
  }: Required<Pick<Publication<Contender>, 'body' | 'withheld' | 'winner'>>,
  interpreted: Interpreted | undefined,
  placement: Placement,
  previous: RecordHead | undefined,
): NewVersion {
  const { holding, sourceName } = winner;
  const partnerSets = winner.keepsSets ? partnerSetsOf(holding.setSpecs) : undefined;
  const { parentId, position } = placement;
  const output = outputOf(body, withheld, interpreted, holding);
  const incomplete = holding.isIncomplete && markIncomplete(output, previous, placement.datestamp);
  const own = interpreted?.reading.header;
  const [direct] = holding.provenance;
  const sourceIdentifier = own ? direct?.identifier : withhold(holding.identifier, withheld);
  const forPortals = portalPrefixesOf({ body, sourceIdentifier, parentId });
  const formats = [...output.renderings.keys(), ...forPortals];
  const had = [...(previous?.formats ?? []), ...(previous?.formerFormats ?? [])];
  const { fragment } = output;
  const head: RecordHead = {
    published: true,
    deleted: false,
    languages: own?.languages ?? titleLanguages(body.content),
    openaire: isOpenaireData(body.content),
    sourceId: holding.sourceId,
    sourceIdentifier,
    baseUrl: own ? own.baseUrl : direct?.baseUrl,
    publisher: own ? own.publisher : direct?.baseUrl,
    formats,
    formerFormats: distinct(had).filter((prefix) => !formats.includes(prefix)),
    partnerSets,
    digest: withSets(publicDigest(sourceName, parentId, output.json, output), partnerSets),
    partDigest: fragment && fingerprint(JSON.stringify([parentId, position, fragment])),
    incomplete,
    // Last: on Node 20, adding these keys after a spread takes fifty times as long.
    ...placement,
  };
  // The digest covers the XML to come. It is not stored, so that nothing can serve a part of it.
  if (incomplete) for (const prefix of PREFIXES_WITH_PARTS) output.renderings.delete(prefix);
  return { head, output, withheld };
}
