import { sha256 } from './hash.js';
import type { Signature } from './log.js';
import type { Provenance } from './provenance.js';
import type { Seconds } from './time.js';

/** Starts the key that Sheaf makes for a component that has no `id`. No valid `id` starts so. */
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

export interface InternalMark {
  /** The component's key, where that is certain to name the same component in another version. */
  key?: string;
  /** Of what is marked. Absent when that is the whole component with this key. */
  digest?: string;
}

export interface HoldingKey {
  sourceId: number;
  identifier: string;
}

/** What an undo leaves with a holding. */
export interface Undone {
  /** The run that was undone. */
  runId: number;
  /** Digests of the versions that are refused when they come again. */
  versions: string[];
  /** A complete list lacked it. It stays, for as long as `seen` is still this pass. */
  unlistedAfter?: number;
  /** An undone version restricted it, so its media are withheld until the partner sends it again. */
  restriction?: { statement?: string; datestamp?: Seconds };
  /** For a finding aid: the components that the undone version marked internal, and its date. */
  internal?: { keys: string[]; datestamp?: Seconds };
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
  /** Of the policy and the reader's version under which it was last accepted. */
  policyDigest?: string;
  /** It was copied from a DocStore, and gives way to the first source that sends the record. */
  isCopy?: true;
  /** It replaced a copy that said the same. It is served as that was, until its content changes. */
  continuesCopy?: true;
  /** Its original is a curator's correction of what the partner sent. */
  correctedBy?: Signature & { entryId?: string };
  /** The partner's sets that the latest header named. */
  setSpecs?: string[];
  /** The run that brought this version. */
  runId?: number;
  /** The last pass over the partner's list that included it. */
  seen: number;
  /** Digests of other versions that came under this identifier in the same pass, and were not kept. */
  competingVersions?: string[];
  /** A later version failed the gate over its rights. */
  inDoubt?: boolean;
  /**
   * A placeholder for a record that has rulings, but has not passed the gate. It is `deleted`, and
   * is never published.
   */
  reserved?: true;
  /** A rule leaves it out. It is kept all the same, so that it returns when the rule goes. */
  isSkipped?: true;
  part?: Part;
  /** For a finding aid and each of its components: the digest of all the components. */
  componentsDigest?: string;
  /** A finding aid whose components have not all come yet. */
  isIncomplete?: true;
  /** Like `componentsDigest`, the digest of the components that are marked internal, if there are any. */
  internalDigest?: string;
  /** Addresses that it mentions, and that are media of another unit of its finding aid. */
  elsewhere?: string[];
  /** For a finding aid: one for each unit that is marked internal, or has an element that is. */
  internalMarks?: InternalMark[];
  /** The last run that changed it, unless that run created it. 0 once no undo may touch it. */
  changedIn?: number;
  /** What a later, refused version said that no undo may take back. */
  refusedFor?: 'internal' | 'restriction';
  undone?: Undone;
}

export const holdingKeyOf = (key: HoldingKey): string => `${key.sourceId} ${key.identifier}`;

/** It went back to the quarantine when a ruling was lifted, and keeps its original for the next. */
export const isReturned = ({ reserved, reader }: Holding): boolean =>
  reserved === true && reader !== undefined;

/** The source still has it, as far as we know, and its original is stored. */
export const isHeld = (holding: Holding): boolean => !holding.deleted || isReturned(holding);

/** The run that brought it was undone, and it is only there to refuse that version. */
export const isUndoneCreation = ({ reserved, reader, undone }: Holding): boolean =>
  reserved === true && reader === undefined && undone !== undefined;

/** A finding aid or one of its components. A deleted header from the partner is neither. */
export const isOfFindingAid = ({ componentsDigest }: Holding): boolean =>
  componentsDigest !== undefined;

/** A finding aid whose components are live. */
export function hasParts(holding: Holding | undefined): boolean {
  return holding?.componentsDigest !== undefined && !holding.part && isHeld(holding);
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
