import type { Content } from './content.js';
import { SET_SPEC_PART } from './set-spec.js';
import { normaliseLanguage } from './values/language-tags.js';
import { distinct, isDefined } from './lists.js';
import type { Provenance } from './provenance.js';
import type { Tier } from './rights/tier.js';
import type { Seconds } from './time.js';

/** What is left of a record when it is deleted, and all that its sets are derived from. */
export interface Header {
  /** Our identifier, without a namespace. */
  id: string;
  datestamp: Seconds;
  deleted: boolean;
  /** Languages of the titles: the `language:*` sets. */
  languages: string[];
  /** A member of `openaire_data`. */
  openaire: boolean;
  /** The name of the source. */
  source?: string;
  /** The base URL of the endpoint that it came from directly. */
  baseUrl?: string;
  /** The partner's own sets, if its source keeps them. */
  partnerSets?: string[];
}

/** What the publishing rule lets the public see of a live record. */
export interface Body {
  /** Gated media, and every mention of their addresses, are already gone. */
  content: Content;
  provenance: Provenance;
  tier: Tier;
  /** How many media addresses are withheld. */
  withheldMedia: number;
  /** One of them is a Handle, DOI, ARK or URN, which an address made from an identifier could reveal. */
  withholdsIdentifier?: true;
  /** When the partner's embargo on the media ends, while it lasts. */
  embargoEnd?: Seconds;
}

export interface PublicRecord extends Header {
  /** The partner's identifier. */
  sourceIdentifier?: string;
  /** The prefixes that it is offered in; for a deleted record, those that it had. */
  formats: string[];
  /** For a component: our identifiers of its parent and of its finding aid. */
  parentId?: string;
  rootId?: string;
  /** Absent when deleted. */
  body?: Body;
}

export interface MetadataFormat {
  prefix: string;
  namespace: string;
  schema: string;
}

/** A buffer, or UTF-8 that a store keeps compressed until it is copied or read. */
export interface Bytes {
  readonly length: number;
  copy(target: Buffer, at: number): number;
  toString(): string;
}

export function bufferOf(bytes: Bytes): Buffer {
  if (Buffer.isBuffer(bytes)) return bytes;
  const buffer = Buffer.allocUnsafe(bytes.length);
  bytes.copy(buffer, 0);
  return buffer;
}

/** One format's bytes for one record. */
export interface Rendering<Containers extends Bytes = Buffer> {
  /** What follows the header in OAI-PMH: the `metadata` container, then `about` if there is one. */
  containers: Containers;
  /** The `xs:ID` values in them, which must be unique in a whole response. */
  ids: string[];
}

/** A component's share of its finding aid's XML. */
export interface StoredPart {
  id: string;
  parentId: string;
  /** Which of its parent's slots it fills, and its place among all of that parent's children. */
  slot: number;
  position: number;
  xml: string;
}

const [METADATA_START, METADATA_END] = ['<metadata>', '</metadata>'];

export function containersOf(metadata: string, provenance?: string): Buffer {
  const about = provenance === undefined ? '' : `<about>${provenance}</about>`;
  return Buffer.from(METADATA_START + metadata + METADATA_END + about);
}

/** The format's root element. It may hold any element, but provenance has no `metadata`. */
export function metadataOf(rendering: Rendering<Bytes>): Buffer {
  const containers = bufferOf(rendering.containers);
  return containers.subarray(METADATA_START.length, containers.lastIndexOf(METADATA_END));
}

/** A record in one format. It is `deleted` also when it has only lost that format. */
export interface Item extends Header {
  /** Absent when deleted, or when only headers were asked for. */
  rendering?: Rendering<Bytes>;
}

/** The tags of a record's titles, as written, leaving out those that cannot be in a setSpec. */
export function titleLanguageTags(content: Content): string[] {
  const titles = content.kind === 'study' ? content.study.studyTitles : content.description.titles;
  const tags = titles.map((title) => title.language).filter(isDefined);
  return distinct(tags).filter((tag) => SET_SPEC_PART.test(tag));
}

export function titleLanguages(content: Content): string[] {
  return distinct(titleLanguageTags(content).map(normaliseLanguage).filter(isDefined));
}
