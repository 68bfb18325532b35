import { sha256 } from './hash.js';
import type { Provenance } from './provenance.js';
import type { Seconds } from './time.js';

/** Starts each key that we derive for a component. No valid `id` has it. */
export const DERIVED = '~';

/** Where a component stands in its finding aid. */
export interface Part {
  /** The partner's identifier of the finding aid. */
  root: string;
  key: string;
  parentKey?: string;
  /** Which of its parent's slots it fills, and its place among all of that parent's children. */
  slot: number;
  position: number;
  /** What it inherits from the elements around it. */
  context: Record<string, string>;
}

export interface HoldingKey {
  sourceId: number;
  identifier: string;
}

/** What one source sent under one identifier. Its original is stored beside it. */
export interface Holding extends HoldingKey {
  recordId: string;
  deleted: boolean;
  /** As it was when the content last changed. */
  provenance: Provenance;
  /** The partner's, from the latest header. */
  datestamp?: Seconds;
  /** The name of the reader for its original; absent when only a deletion ever came. */
  reader?: string;
  originalHash?: string;
  /** Fingerprint of the renderer and the policy that it was last published under. */
  basis?: string;
  /** The run that brought this version. */
  runId?: number;
  /** The last pass over the partner's list that included it. */
  seen: number;
  /** Versions under the same identifier that lost to this one within a pass. */
  rivals?: string[];
  /** A later version failed the gate over its rights. */
  inDoubt?: boolean;
  /** It only ties a ruling to a record that has not passed the gate. It is `deleted`, and never wins. */
  reserved?: true;
  part?: Part;
  /** For a finding aid and each of its components: the digest of all the components. */
  edition?: string;
  /** Addresses that it mentions, and that are media of another unit of its finding aid. */
  elsewhere?: string[];
}

/** The reader's name for a document copied from a DocStore, whose original is JSON. */
export const COPIED = 'docstore';

/** A live finding aid. */
export function hasParts(holding: Holding | undefined): boolean {
  return holding?.edition !== undefined && !holding.part && !holding.deleted;
}

export function partIdentifier(root: string, key: string | undefined): string {
  return key === undefined ? root : `${root}#${key}`;
}

/** The CESSDA rule, so that a record has the identifier here that it would have there. */
export function mintIdentifier(
  baseUrl: string | undefined,
  sourceName: string,
  identifier: string,
): string {
  return sha256(baseUrl ? `${baseUrl}-${identifier}` : `${sourceName}\0${identifier}`);
}

/**
 * Holdings that share one of these are the same record. `aliases` gives all the URLs that an
 * endpoint has had.
 */
export function originKeys(
  { provenance, part }: Pick<Holding, 'provenance' | 'part'>,
  aliases: (baseUrl: string) => string[] = (baseUrl) => [baseUrl],
): string[] {
  const keys: string[] = [];
  for (const { baseUrl, identifier } of provenance) {
    if (baseUrl === '' || identifier === '') continue;
    for (const url of aliases(baseUrl))
      keys.push(`${url}\n${partIdentifier(identifier, part?.key)}`);
  }
  return keys;
}
