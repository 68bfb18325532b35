import { describe } from '../../../model/content.js';
import type { Body } from '../../../model/record.js';
import { yearRangeOf } from '../../../model/values/year.js';
import { BODY_FACETS, facetValues, titleKey } from '../../../search/facets.js';
import { searchedTexts, TEXT_FIELDS } from '../../../search/fields.js';
import { foldBeyondAscii } from '../../../search/words.js';
import type { RecordChange, RecordHead } from '../../backend.js';
import type { Connection, Parameter } from '../connection.js';
import { hasEarlierWords } from './word-tables.js';

/** A word that no text folds to, so that a phrase never runs from one value into the next. */
const BETWEEN_VALUES = ' ¶ ';

const insert = (verb: string, table: string, columns: string): string =>
  `${verb} INTO ${table} (${columns}) VALUES (${columns.replace(/\w+/g, '?')})`;

const HEAD = 'change, classification, datestamp, deleted, top_level';
const PUT_WORDS = insert('INSERT', 'search_words', `rowid, ${TEXT_FIELDS.join()}`);
const PUT_DELETED = insert('REPLACE', 'search_facts', `${HEAD}, seq`);
const PUT_LIVE = insert(
  'REPLACE',
  'search_facts',
  `${HEAD}, seq, title_length, title_key, last_year, ${BODY_FACETS.join()}`,
);
const UPDATE_HEAD = `UPDATE search_facts SET (${HEAD}) = (?, ?, ?, ?, ?) WHERE seq = ?`;

/** Keeps the search tables in step with published records, inside their transaction. */
export class Indexer {
  private change: number;
  private readonly words = new Map<number, string[]>();
  private readonly isUpgrading: boolean;

  constructor(private readonly db: Connection) {
    this.change = db.number('SELECT max(change) FROM search_facts') ?? 0;
    this.isUpgrading = hasEarlierWords(db);
  }

  put(seq: number, classification: number, { head, previous, output }: RecordChange): void {
    if (!head.published) return;
    const { db } = this;
    const topLevel = Number(head.parentId === undefined);
    const row = [
      ++this.change,
      classification,
      head.datestamp,
      Number(head.deleted),
      topLevel,
      seq,
    ];
    if (output !== undefined && previous && !previous.deleted) {
      db.run('DELETE FROM search_words WHERE rowid = ?', seq);
      if (this.isUpgrading) db.run('DELETE FROM earlier_words WHERE rowid = ?', seq);
    }
    if (output) db.run(PUT_LIVE, ...row, ...this.read(seq, head, output.body));
    else db.run(head.deleted ? PUT_DELETED : UPDATE_HEAD, ...row);
  }

  private read(seq: number, head: RecordHead, body: Body): Parameter[] {
    const description = describe(body.content);
    const texts = searchedTexts(body.content, head.sourceIdentifier, description);
    this.words.set(
      seq,
      TEXT_FIELDS.map((field) => texts[field].map(foldBeyondAscii).join(BETWEEN_VALUES)),
    );
    const values = facetValues(body, description);
    const [title = ''] = texts.title;
    const lastYear = yearRangeOf(body.content, description)?.to ?? null;
    return [
      title.length,
      titleKey(title),
      lastYear,
      ...BODY_FACETS.map((facet) => values[facet].join('\n')),
    ];
  }

  /** FTS5 writes a segment whenever a rowid goes down or another statement takes a savepoint. */
  finish(): void {
    for (const [seq, columns] of [...this.words].sort(([a], [b]) => a - b)) {
      this.db.run(PUT_WORDS, BigInt(seq), ...columns);
    }
    // Deleting rows only marks them. This gives their room back.
    if (this.isUpgrading && !hasEarlierWords(this.db)) {
      this.db.run("INSERT INTO earlier_words (earlier_words) VALUES ('delete-all')");
    }
  }
}
