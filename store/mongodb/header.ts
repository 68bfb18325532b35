import type { RecordHead } from '../backend.js';

// A rendering carries its record's header, so that a list need not read the record's own document.
// The datestamp is left out: it can move while the rendering stays, and the list's index has it.

export type ListedHead = Pick<
  RecordHead,
  'id' | 'deleted' | 'languages' | 'openaire' | 'sourceId' | 'baseUrl' | 'partnerSets'
>;

type Packed = [
  deleted: boolean,
  languages: string[],
  openaire: boolean,
  sourceId: number,
  baseUrl: string | null,
  partnerSets: string[] | null,
];

/** A longer header stays in the record alone, so that a rendering always fits in its document. */
const LONGEST = 10_000;

/** Two lines of JSON: the identifier, and the rest. */
export function packHeader(head: ListedHead): string | undefined {
  const { id, deleted, languages, openaire, sourceId, baseUrl = null, partnerSets = null } = head;
  const packed: Packed = [deleted, languages, openaire, sourceId, baseUrl, partnerSets];
  const header = `${JSON.stringify(id)}\n${JSON.stringify(packed)}`;
  return header.length > LONGEST ? undefined : header;
}

/** Unpacks the headers of one page. Few of their second lines are distinct, and each is parsed once. */
export function headerReader(): (header: string) => ListedHead {
  const known = new Map<string, Packed>();
  return (header) => {
    const lineEnd = header.indexOf('\n');
    const rest = header.slice(lineEnd + 1);
    let packed = known.get(rest);
    if (!packed) known.set(rest, (packed = JSON.parse(rest) as Packed));
    return {
      id: JSON.parse(header.slice(0, lineEnd)) as string,
      deleted: packed[0],
      languages: packed[1],
      openaire: packed[2],
      sourceId: packed[3],
      baseUrl: packed[4] ?? undefined,
      partnerSets: packed[5] ?? undefined,
    };
  };
}
