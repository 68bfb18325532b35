import type { RecordFilter } from '../../model/filter.js';
import type { Body } from '../../model/record.js';
import type { SetValues } from '../../model/set.js';
import { publicSourceOf, type PublicSource, type Source } from '../../model/source.js';
import { currentTime, type Seconds } from '../../model/time.js';
import { FULL_SEARCH } from '../../search/query.js';
import { readKey, writeKey } from '../keys.js';
import type * as Read from '../read-store.js';
import type { SearchQuery, SearchResult } from '../search.js';
import { PARTNER_SET, partnerSetsIn, TERM } from '../terms.js';
import type { Connection } from './connection.js';
import { BODY_COLUMNS, bodyJsonOf, type BodyCells } from './contents.js';
import { itemPage } from './items.js';
import { classificationReader, pageRows } from './pages.js';
import { LIMIT, LIST } from './rows.js';
import { Searcher } from './search/searcher.js';
import { select, termId } from './selection.js';
import { withSnapshot } from './snapshot.js';

type RecordRow = [
  datestamp: number,
  seq: number,
  id: string,
  deleted: number,
  classification: number,
  sourceIdentifier: string | null,
  parentId: string | null,
  rootId: string | null,
  position: number | null,
  ...BodyCells,
];

const RECORD_COLUMNS = `r.datestamp, r.seq, r.id, r.deleted, r.classification, r.source_identifier,
  r.parent_id, r.data ->> 'rootId', r.position, ${BODY_COLUMNS}`;

export class SqliteReadStore implements Read.ReadStore {
  readonly kind = 'sqlite';
  readonly searchAbilities = FULL_SEARCH;
  private readonly searcher: Searcher;

  constructor(private readonly db: Connection) {
    // A list reads each page once, and a small cache stays in the processor's own.
    db.database.pragma('cache_size = -512');
    this.searcher = new Searcher(db.database.name);
  }

  forRequest(): Read.ReadStore {
    return this;
  }

  async responseDate(): Promise<Seconds> {
    // The clock first: a marker committed after this look stamps nothing earlier than `now`.
    const now = currentTime();
    const since = this.db.number('SELECT min(since) FROM in_flight WHERE expires > ?', now);
    return Math.min(now, since ?? now);
  }

  async earliestDatestamp(): Promise<Seconds | undefined> {
    const sql = 'SELECT min(datestamp) FROM membership WHERE term = ?';
    return this.db.number(sql, termId(this.db, TERM.all));
  }

  private recordsOf(rows: RecordRow[]): Read.StoredRecord[] {
    const classificationOf = classificationReader(this.db);
    return rows.map((row) => {
      const [datestamp, , id, deleted, classification, sourceIdentifier, parentId, rootId] = row;
      const json = bodyJsonOf(row[9], row[10]);
      const { languages, openaire, source, baseUrl, partnerSets, formats } =
        classificationOf(classification);
      return {
        id,
        datestamp,
        deleted: deleted === 1,
        languages,
        openaire,
        source,
        baseUrl,
        partnerSets,
        formats,
        sourceIdentifier: sourceIdentifier ?? undefined,
        parentId: parentId ?? undefined,
        rootId: rootId ?? undefined,
        body: json === undefined ? undefined : (JSON.parse(json) as Body),
      };
    });
  }

  private pageOf(
    rows: RecordRow[],
    limit: number,
    keyOf: (row: RecordRow) => string,
  ): Read.RecordPage {
    const shown = rows.slice(0, limit);
    const keys = shown.map(keyOf);
    const entries = this.recordsOf(shown).map((record, at) => ({ key: keys[at] ?? '', record }));
    return { entries, hasMore: rows.length > limit };
  }

  async records(ids: readonly string[]): Promise<Read.StoredRecord[]> {
    const sql = `SELECT ${RECORD_COLUMNS} FROM records r WHERE r.id IN ${LIST} AND r.published`;
    return this.db.snapshot(() =>
      this.recordsOf(this.db.rows<RecordRow>(sql, JSON.stringify(ids))),
    );
  }

  /** The holdings are only the index: what matches is the published record's own key. */
  async recordsBySource(keys: readonly Read.SourceKey[]): Promise<Read.StoredRecord[]> {
    const sql = `SELECT ${RECORD_COLUMNS} FROM json_each(?) k
      CROSS JOIN sources s ON s.name = k.value ->> 'source'
      CROSS JOIN holdings h ON h.identifier = k.value ->> 'sourceIdentifier' AND h.source = s.id
      CROSS JOIN records r ON r.id = h.record_id
      WHERE r.published AND r.source = s.id AND r.source_identifier = h.identifier`;
    return this.db.snapshot(() =>
      this.recordsOf(this.db.rows<RecordRow>(sql, JSON.stringify(keys))),
    );
  }

  async list(query: Read.PageQuery): Promise<Read.RecordPage> {
    return this.db.snapshot(() => {
      const rows = pageRows<RecordRow>(this.db, query, RECORD_COLUMNS);
      return this.pageOf(rows, query.limit, ([datestamp, seq]) => writeKey(datestamp, seq));
    });
  }

  async items(query: Read.ItemQuery): Promise<Read.ItemPage> {
    return this.db.snapshot(() => itemPage(this.db, query));
  }

  snapshot<Result>(read: (snapshot: Read.Snapshot) => Promise<Result>): Promise<Result> {
    return withSnapshot(this.db.database.name, read);
  }

  async liveInOrder({ from, below, limit }: Read.OrderQuery): Promise<Read.NumberedRecord[]> {
    const sql = `SELECT seq, id, datestamp FROM records
      WHERE seq >= ? AND seq < ? AND published AND NOT deleted ORDER BY seq LIMIT ?`;
    return this.db
      .rows<[number, string, Seconds]>(sql, from, below, limit)
      .map(([number, id, datestamp]) => ({ number, id, datestamp }));
  }

  async count(filter: RecordFilter): Promise<number> {
    const selection = select(this.db, filter);
    if (!selection) return 0;
    return this.db.number(`SELECT count(*) FROM (${selection.sql})`, ...selection.parameters) ?? 0;
  }

  async search(query: SearchQuery): Promise<SearchResult> {
    const { page, ...counts } = await this.searcher.ask(query);
    if (!page) return counts;
    const sql = `SELECT ${RECORD_COLUMNS} FROM records r WHERE r.seq IN ${LIST} AND r.published`;
    const seqs = JSON.stringify(page.hits.map(({ seq }) => seq));
    const bySeq = this.db.snapshot(() => {
      const rows = this.db.rows<RecordRow>(sql, seqs);
      return new Map(this.recordsOf(rows).map((record, at) => [rows[at]?.[1], record]));
    });
    const entries = page.hits.flatMap(({ seq, key }) => {
      const record = bySeq.get(seq);
      return record ? [{ key, record }] : [];
    });
    return { ...counts, page: { entries, hasMore: page.hasMore } };
  }

  async wordsStartingWith(starts: string[]): Promise<string[]> {
    return (await this.searcher.ask({ starts })).words ?? [];
  }

  async children(
    queries: readonly Read.ChildQuery[],
  ): Promise<(Read.RecordPage & { total: number })[]> {
    const below = 'FROM records r WHERE r.parent_id = ? AND r.published AND NOT r.deleted';
    const sql = `SELECT ${RECORD_COLUMNS} ${below} AND (r.position, r.seq) > (?, ?)
      ORDER BY r.position, r.seq ${LIMIT}`;
    return this.db.snapshot(() =>
      queries.map(({ parentId, limit, after }) => {
        const key = after === undefined ? [-1, 0] : readKey(after);
        const rows = this.db.rows<RecordRow>(sql, parentId, ...key, limit + 1);
        const total = this.db.number(`SELECT count(*) ${below}`, parentId) ?? 0;
        return { ...this.pageOf(rows, limit, (row) => writeKey(row[8] ?? 0, row[1])), total };
      }),
    );
  }

  async childKeys(parentId: string): Promise<Read.Child[]> {
    const sql = `SELECT id, position, seq FROM records
      WHERE parent_id = ? AND published AND NOT deleted ORDER BY position, seq`;
    const rows = this.db.rows<[string, number, number]>(sql, parentId);
    return rows.map(([id, position, seq]) => ({ id, key: writeKey(position, seq) }));
  }

  /** The terms with members whose names start so, without that start. */
  private tallies(start: string): [name: string, total: number, live: number][] {
    const sql = `SELECT substr(name, ?), total, live FROM terms
      WHERE total > 0 AND substr(name, 1, ?) = ? ORDER BY name`;
    return this.db.rows(sql, start.length + 1, start.length, start);
  }

  private sourceTallies(): [name: string, live: number, data: string][] {
    const sql = `SELECT s.name, t.live, s.data FROM sources s JOIN terms t ON t.name = ? || s.id
      WHERE t.total > 0 ORDER BY s.name`;
    return this.db.rows(sql, TERM.source(''));
  }

  async prefixes(): Promise<string[]> {
    return this.tallies(TERM.format('')).map(([prefix]) => prefix);
  }

  async sources(): Promise<PublicSource[]> {
    return this.sourceTallies().map(([name, , data]) =>
      publicSourceOf({ ...(JSON.parse(data) as Source), name }),
    );
  }

  async sourceCounts(): Promise<Map<string, number>> {
    return new Map(this.sourceTallies().map(([name, live]) => [name, live]));
  }

  async setValues(): Promise<SetValues> {
    const kept = this.tallies(PARTNER_SET).map(([term]) => term);
    const names = (): Map<number, string> =>
      new Map(this.db.rows<[number, string]>('SELECT id, name FROM sources'));
    return {
      partnerSets: kept.length > 0 ? partnerSetsIn(kept, names()) : undefined,
      languages: this.tallies(TERM.language('')).map(([code]) => code),
      baseUrls: this.tallies(TERM.url('')).map(([url]) => url),
      sources: this.sourceTallies().map(([name]) => name),
    };
  }

  async totals(): Promise<Read.Totals> {
    return this.db.snapshot(() => {
      const [, total = 0, withoutDeleted = 0] = this.tallies(TERM.all)[0] ?? [];
      const publishers = this.tallies(TERM.publisher('')).map(([baseUrl, all, live]) => ({
        baseUrl,
        total: all,
        withoutDeleted: live,
      }));
      return { total, withoutDeleted, publishers };
    });
  }

  async ping(): Promise<void> {
    this.db.settings();
  }

  async close(): Promise<void> {
    await this.searcher.close();
    this.db.close();
  }
}
