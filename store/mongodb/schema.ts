import type { IndexDescription } from 'mongodb';
import { sha256 } from '../../model/hash.js';
import type { BodyFacet } from '../../search/facets.js';
import type { TextField } from '../../search/fields.js';
import type { Seconds } from '../../model/time.js';
import type { StoreSettings } from '../backend.js';
import type { Key } from '../keys.js';

// What is searched by is a field; the rest of each document is JSON or bytes in `data`. So nothing
// that a partner sends becomes a field's name, where dots, dollars and NULs have meanings.

export const FORMAT_VERSION = 2;

export type Numbered = 'sources' | 'holdings' | 'records' | 'rulings' | 'log' | 'runs';

/** There is one. Every transaction writes it first, which makes them serial. */
export interface State {
  _id: 'sheaf';
  version: number;
  settings: StoreSettings;
  commits: number;
  /** The highest number in each collection. They have no gaps, so a copy has the same ones. */
  last: Partial<Record<Numbered, number>>;
  /** How many documents `words` has. Absent before the first. */
  words?: number;
  /** False until the first large value. Format version 1 did not say. */
  hasPieces?: boolean;
  /** Sources whose holdings after this number have records that are due. */
  sweeps: { source: number; after: number }[];
}

/** A source's lease, or a writer's place in the queue. Its owner renews it while it lives. */
export interface Claim {
  _id: string;
  owner: string;
  expires: Date;
  arrived?: Date;
  /** The writer's session, by which its transaction can be ended. */
  session?: string;
  /** The in-flight marker: this writer stamps nothing earlier. */
  since?: Seconds;
}

export interface Row<Id = number> {
  _id: Id;
  data: string | Buffer;
}

export interface HoldingRow extends Row {
  source: number;
  identifier: string;
  record: string;
  deleted: boolean;
  skipped?: true;
  seen: number;
  root?: string;
  /** The holding's `componentsDigest`. It keeps its first name, which an index has. */
  edition?: string;
  origins: string[];
}

/** A key alone is also the name, and is much cheaper to write. Format version 1 had only objects. */
export type FacetValue = string | { key: string; name?: string };

/** Only a live record has these. */
export interface SearchFields {
  words: Partial<Record<TextField, string>>;
  facets: Partial<Record<BodyFacet, FacetValue[]>>;
  title?: string;
  titleLength: number;
  year?: number;
  /** The end of its range of years, if that is later than `year`. */
  lastYear?: number;
}

export interface RecordRow extends Row {
  id: string;
  /** Datestamp and number in one value, so that a page is one range of one index. */
  place: string;
  datestamp: Seconds;
  /** Empty while it has never been public. */
  terms: string[];
  published: boolean;
  deleted: boolean;
  source: number;
  /** With those that it has lost. */
  formats: string[];
  lost: string[];
  parent?: string;
  root?: string;
  position?: number;
  renderer: number;
  nextChange?: Seconds;
  search?: SearchFields;
}

/** An original, a body, a fragment, a rendering, an earlier part, a kept run or its step. */
export interface ContentRow extends Row<string> {
  /** A rendering is its containers, then the JSON of its IDs, and then perhaps its record's body. */
  idsAt?: number;
  bodyAt?: number;
  /** Most renderings have their record's. See `header.ts`. */
  header?: string;
}

export interface QuarantineRow extends Row<string> {
  source: number;
  identifier?: string;
  cause: string;
  status: string;
  seen: number;
  /** Format version 1 had none. */
  revision?: number;
}

export interface Rows {
  sources: Row & { name: string };
  holdings: HoldingRow;
  records: RecordRow;
  contents: ContentRow;
  rulings: Row & { record: string };
  log: Row & { source?: number };
  quarantine: QuarantineRow;
  runs: Row & { source: number; status: string };
}

export interface Documents extends Rows {
  state: State;
  claims: Claim;
  /** The count of each term's members. `name` is JSON. */
  terms: { _id: string; name: string; total: number; live: number };
  /** Each plain word that has been indexed. */
  words: { _id: string };
  /** Of `data` that is too large for its document. */
  pieces: { _id: string; owner: string; at: number; bytes: Uint8Array };
}

const index = (name: string, ...fields: string[]): IndexDescription => ({
  name,
  key: Object.fromEntries([name, ...fields].map((field) => [field, 1])),
});

const whereGiven = (name: string, ...fields: string[]): IndexDescription => ({
  ...index(name, ...fields),
  partialFilterExpression: { [name]: { $exists: true } },
});

/** Record identifiers come in no order, so a commit writes all over their index. This one is small. */
const hashed = (name: string): IndexDescription => ({ name, key: { [name]: 'hashed' } });

/**
 * None is unique: serial transactions see to that, and a unique index would forbid sharding.
 * `search/text-index.ts` adds one later.
 */
export const INDEXES: Record<keyof Documents, IndexDescription[]> = {
  state: [],
  claims: [],
  sources: [],
  terms: [],
  words: [],
  contents: [],
  pieces: [index('owner')],
  holdings: [
    index('identifier', 'source'),
    index('source', '_id'),
    hashed('record'),
    index('origins'),
    whereGiven('root', 'source', 'deleted', 'edition'),
  ],
  records: [
    hashed('id'),
    index('terms', 'place'),
    index('renderer'),
    whereGiven('parent', 'position', '_id'),
    whereGiven('root'),
    whereGiven('nextChange'),
  ],
  rulings: [index('record')],
  log: [],
  quarantine: [index('source', '_id'), index('status', 'source', 'cause'), index('identifier')],
  runs: [index('source', 'status')],
};

export const COLLECTIONS = Object.keys(INDEXES) as (keyof Documents)[];

const LONGEST_KEY = 200;
/** JSON writes these as they are. */
const PLAIN = /^[ !#-[\]-~]*$/;

/** Any text as a short value to look up. BSON is UTF-8, in which all lone surrogates are alike. */
export function lookup(text: string): string {
  const escaped = PLAIN.test(text) ? text : JSON.stringify(text).slice(1, -1);
  if (escaped.length <= LONGEST_KEY) return escaped;
  return escaped.slice(0, LONGEST_KEY).replace(/[\ud800-\udbff]$/, '_') + sha256(escaped);
}

export const oneOf = (texts: readonly string[]): { $in: string[] } => ({ $in: texts.map(lookup) });

function digits(value: number, width: number): string {
  const within = Math.min(Math.max(value, 0), 16 ** width - 1);
  return within.toString(16).padStart(width, '0');
}

/** Sorts as the pair does. The offset makes room for dates before 1970. */
export const placeOf = (datestamp: Seconds, seq: number): string =>
  digits(datestamp + 2 ** 39, 10) + digits(seq, 10);

export const keyAt = (place: string): Key => [
  parseInt(place.slice(0, 10), 16) - 2 ** 39,
  parseInt(place.slice(10), 16),
];

/** `kind` is `original`, `body`, `fragment` or a metadata prefix. */
export const contentId = (kind: string, seq: number): string => `${kind} ${digits(seq, 10)}`;

export const numberIn = (contentId: string): number => parseInt(contentId.slice(-10), 16);

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- It stands for a cast.
export const parse = <Value>({ data }: Row<unknown>): Value => JSON.parse(data.toString()) as Value;
