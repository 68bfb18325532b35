import { TEXT_FIELDS, type TextField } from '../../../search/fields.js';
import type { Connection } from '../connection.js';

/** An FTS5 table. Each live record is in one. */
export interface WordTable {
  name: string;
  fields: readonly TextField[];
}

const WORDS: WordTable = { name: 'search_words', fields: TEXT_FIELDS };

/** What format version 1 indexed. It empties as an upgrade indexes its records again. */
const EARLIER_WORDS: WordTable = {
  name: 'earlier_words',
  fields: ['title', 'creator', 'subject', 'abstract', 'identifier'],
};

export function hasEarlierWords(db: Connection): boolean {
  return db.number('SELECT rowid FROM earlier_words LIMIT 1') !== undefined;
}

export function wordTables(db: Connection): WordTable[] {
  return hasEarlierWords(db) ? [WORDS, EARLIER_WORDS] : [WORDS];
}
