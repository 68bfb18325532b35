import { TEXT_FIELDS } from '../../../search/fields.js';
import type { EncodedOutput, RecordChange } from '../../backend.js';
import { FACT_COLUMNS } from '../../encode-record.js';
import type { Connection } from '../connection.js';
import { hasEarlierWords } from './word-tables.js';

const insert = (table: string, columns: string): string =>
  `INSERT INTO ${table} (${columns}) VALUES (${columns.replace(/\w+/g, '?')})`;

const HEAD = 'change, classification, datestamp, deleted, top_level';
const PUT_WORDS = insert('search_words', `rowid, ${TEXT_FIELDS.join()}`);
const PUT_DELETED = insert('search_facts', `${HEAD}, seq`);
const PUT_LIVE = insert('search_facts', `${HEAD}, seq, ${FACT_COLUMNS.join()}`);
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

  /** A null `output` takes the record out of the index, and an undefined one leaves its words. */
  put(
    seq: number,
    classification: number,
    { head, previous }: Pick<RecordChange, 'head' | 'previous'>,
    output: EncodedOutput | null | undefined,
  ): void {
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
    // Not REPLACE, for which SQLite first copies each page that the statement changes.
    if (previous && (output ?? head.deleted)) db.run('DELETE FROM search_facts WHERE seq = ?', seq);
    if (output) {
      db.run(PUT_LIVE, ...row, ...output.facts);
      this.words.set(seq, output.words);
    } else db.run(head.deleted ? PUT_DELETED : UPDATE_HEAD, ...row);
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
