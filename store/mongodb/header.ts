import type { RecordHead } from '../backend.js';

// A rendering carries its record's header, so that a list need not read the record's own document.
// The datestamp is left out: it can move while the rendering stays, and the list's index has it.

export type ListedHead = Pick<
  RecordHead,
  'id' | 'deleted' | 'languages' | 'openaire' | 'sourceId' | 'baseUrl' | 'partnerSets'
>;

type Packed = [
  id: string,
  deleted: boolean,
  languages: string[],
  openaire: boolean,
  sourceId: number,
  baseUrl: string | null,
  partnerSets: string[] | null,
];

/** A longer header stays in the record alone, so that a rendering always fits in its document. */
const LONGEST = 10_000;

export function packHeader(head: ListedHead): string | undefined {
  const { id, deleted, languages, openaire, sourceId, baseUrl = null, partnerSets = null } = head;
  const packed: Packed = [id, deleted, languages, openaire, sourceId, baseUrl, partnerSets];
  const json = JSON.stringify(packed);
  return json.length > LONGEST ? undefined : json;
}

export function unpackHeader(json: string): ListedHead {
  const [id, deleted, languages, openaire, sourceId, url, sets] = JSON.parse(json) as Packed;
  const [baseUrl, partnerSets] = [url ?? undefined, sets ?? undefined];
  return { id, deleted, languages, openaire, sourceId, baseUrl, partnerSets };
}
