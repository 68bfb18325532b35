import type { EncodedOutput, Fragment, RecordChange, RecordHead } from '../backend.js';
import { isPacked } from '../compression/packed.js';
import { encodeOutput } from '../encode-record.js';
import { TERM, termsOf } from '../terms.js';
import type { Connection } from './connection.js';
import { HEAD_COLUMNS, headRow, classificationOf } from './rows.js';
import { Indexer } from './search/indexer.js';

const COLUMNS = `classification, source, ${HEAD_COLUMNS}`;
const VALUES = COLUMNS.replace(/\w+/g, '?');
const INSERT = `INSERT INTO records (${COLUMNS}) VALUES (${VALUES})`;
const UPDATE = `UPDATE records SET (${COLUMNS}) = (${VALUES}) WHERE seq = ?`;

// Nothing reads the column `has_slots` now, but dropping it would rewrite the largest table.
const INSERT_RENDERING = 'INSERT INTO renderings (key, containers, ids, has_slots) VALUES';
const INSERT_PACKED = `${INSERT_RENDERING} ((? << 40) | ?, ?, ?, 0)`;
const INSERT_PLAIN = `${INSERT_RENDERING} ((? << 40) | ?, CAST(? AS TEXT), ?, 0)`;

/** Records that join the same terms at the same datestamp, as most in a batch do. */
interface Joining {
  head: RecordHead;
  seqs: number[];
}

/** Writes published records, and keeps the paging index and the counts in step with them. */
class RecordWriter {
  private readonly terms = new Map<string, { id: number; total: number; live: number }>();
  private readonly classifications = new Map<string, number>();
  private readonly renderings: [term: number, seq: number, Uint8Array, ids: string | null][] = [];
  private readonly joining = new Map<string, Joining>();
  private readonly indexer: Indexer;

  constructor(private readonly db: Connection) {
    this.indexer = new Indexer(db);
  }

  private term(name: string): { id: number; total: number; live: number } {
    let term = this.terms.get(name);
    if (!term) {
      const id =
        this.db.number('SELECT id FROM terms WHERE name = ?', name) ??
        this.db.run('INSERT INTO terms (name) VALUES (?)', name);
      this.terms.set(name, (term = { id, total: 0, live: 0 }));
    }
    return term;
  }

  private classification(head: RecordHead): number {
    const data = JSON.stringify(classificationOf(head));
    const id =
      this.classifications.get(data) ??
      this.db.number('SELECT id FROM classifications WHERE data = ?', data) ??
      this.db.run('INSERT INTO classifications (data) VALUES (?)', data);
    this.classifications.set(data, id);
    return id;
  }

  put({ head, previous, output, encoded }: RecordChange): void {
    const { db } = this;
    const classification = this.classification(head);
    const row = [classification, head.sourceId, ...headRow(head)];
    let seq = previous && db.number('SELECT seq FROM records WHERE id = ?', head.id);
    if (seq === undefined) seq = db.run(INSERT, ...row);
    else db.run(UPDATE, ...row, seq);
    if (previous) this.leaveTerms(seq, previous);
    this.joinTerms(seq, head, classification);
    if (previous && output !== undefined) this.removeOutput(seq, previous);
    const stored = output && (encoded?.output ?? encodeOutput(output, head.sourceIdentifier));
    if (stored) this.addOutput(seq, stored);
    if (output?.fragment) this.addFragment(seq, head, output.fragment);
    this.indexer.put(seq, classification, { head, previous }, stored);
  }

  /** Changes the counts of a head's terms, and gives those terms that list their members. */
  private count(head: RecordHead, change: number): [term: number, deleted: boolean][] {
    const listed: [number, boolean][] = [];
    for (const [name, deleted] of termsOf(head)) {
      const term = this.term(name);
      term.total += change;
      term.live += deleted ? 0 : change;
      if (!name.startsWith(TERM.publisher(''))) listed.push([term.id, deleted]);
    }
    return listed;
  }

  private leaveTerms(seq: number, previous: RecordHead): void {
    const sql = 'DELETE FROM membership WHERE (term, datestamp, seq) = (?, ?, ?)';
    for (const [term] of this.count(previous, -1)) this.db.run(sql, term, previous.datestamp, seq);
  }

  private joinTerms(seq: number, head: RecordHead, classification: number): void {
    if (!head.published) return;
    const key = `${classification} ${head.datestamp} ${head.deleted}`;
    const known = this.joining.get(key);
    if (known) known.seqs.push(seq);
    else this.joining.set(key, { head, seqs: [seq] });
  }

  private addMembers(): void {
    // With OR FAIL, SQLite need not copy the pages that the statement changes.
    const sql = 'INSERT OR FAIL INTO membership SELECT ?, ?, value, ? FROM json_each(?)';
    for (const { head, seqs } of this.joining.values()) {
      const list = JSON.stringify(seqs);
      for (const [term, deleted] of this.count(head, seqs.length)) {
        this.db.run(sql, term, head.datestamp, Number(deleted), list);
      }
    }
  }

  private removeOutput(seq: number, previous: RecordHead): void {
    this.db.run('DELETE FROM bodies WHERE seq = ?', seq);
    this.db.run('DELETE FROM fragments WHERE seq = ?', seq);
    for (const prefix of previous.formats) {
      const { id } = this.term(TERM.format(prefix));
      this.db.run('DELETE FROM renderings WHERE key = (? << 40) | ?', id, seq);
    }
  }

  private addOutput(seq: number, { body, renderings }: EncodedOutput): void {
    this.db.run('INSERT INTO bodies VALUES (?, ?)', seq, body);
    for (const [prefix, containers, ids] of renderings) {
      this.renderings.push([this.term(TERM.format(prefix)).id, seq, containers, ids]);
    }
  }

  private addFragment(seq: number, { rootId }: RecordHead, { slot, xml }: Fragment): void {
    this.db.run('INSERT INTO fragments VALUES (?, ?, ?, ?)', seq, rootId, slot, xml);
  }

  /** Together and by format, so that what the kernel reads ahead for a list is more of that list. */
  private addRenderings(): void {
    for (const row of this.renderings.sort((a, b) => a[0] - b[0])) {
      this.db.run(isPacked(row[2]) ? INSERT_PACKED : INSERT_PLAIN, ...row);
    }
  }

  finish(): void {
    this.addMembers();
    this.addRenderings();
    this.indexer.finish();
    const sql = 'UPDATE terms SET total = total + ?, live = live + ? WHERE id = ?';
    for (const { id, total, live } of this.terms.values()) this.db.run(sql, total, live, id);
  }
}

export function putRecords(db: Connection, changes: readonly RecordChange[]): void {
  const writer = new RecordWriter(db);
  for (const change of changes) writer.put(change);
  writer.finish();
}
