import Sqlite from 'better-sqlite3';

/** Each has one value for a record, which is the best case for SQL. */
export const FACETS = ['year', 'language', 'publisher'] as const;
export const HITS = 20;
export const VALUES = 10;

export interface Results {
  ids: string[];
  total: number;
  facets: [value: string, count: number][][];
}

const inFields = (fields: string): string =>
  `(w.rowid IN (SELECT rowid FROM search_words WHERE search_words MATCH '{${fields}}: ' || @word))`;
const FOUND =
  'FROM search_words w CROSS JOIN flat f ON f.seq = w.rowid WHERE search_words MATCH @word';

/** Sheaf's own order, so that the results can be compared; and the order that FTS5 offers. */
const ORDERS = {
  same: `SELECT seq ${FOUND} ORDER BY
    3 * ${inFields('title identifier')} + ${inFields('creator subject')} DESC, title_length, seq`,
  bm25: 'SELECT rowid AS seq FROM search_words WHERE search_words MATCH @word ORDER BY bm25(search_words)',
};

/** Plain SQL over the same FTS5 index, with the facets in a narrow table in memory. */
export class PlainSql {
  private readonly db: Sqlite.Database;

  constructor(store: string) {
    this.db = new Sqlite(store, { readonly: true });
    this.db.exec(`PRAGMA temp_store = MEMORY; PRAGMA cache_size = -262144;
      CREATE TEMP TABLE flat (seq INTEGER PRIMARY KEY, title_length, ${FACETS.join()});
      INSERT INTO flat SELECT seq, title_length, ${FACETS.join()} FROM search_facts;
      CREATE VIRTUAL TABLE temp.every_word USING fts5vocab (main, search_words, row);
      CREATE TEMP TABLE vocabulary AS SELECT term, doc FROM every_word WHERE term >= 'a'`);
  }

  /** The word that is found in most nearly this many records. */
  wordIn(count: number): string {
    const sql = 'SELECT term FROM vocabulary ORDER BY abs(doc - ?), term LIMIT 1';
    return this.db.prepare(sql).pluck().get(count) as string;
  }

  /** One statement for the hits, one for the total and one for each facet. */
  search(word: string, order: keyof typeof ORDERS): Results {
    const rows = <Row>(sql: string): Row[] =>
      this.db
        .prepare(sql)
        .raw()
        .all({ word: `"${word}"` }) as Row[];
    const hits = `SELECT r.id FROM (${ORDERS[order]} LIMIT ${HITS}) CROSS JOIN records r USING (seq)`;
    const [total] = rows<[number]>(
      'SELECT count(*) FROM search_words WHERE search_words MATCH @word',
    );
    return {
      ids: rows<[string]>(hits).flat(),
      total: total?.[0] ?? 0,
      facets: FACETS.map((facet) =>
        rows(`SELECT ${facet}, count(*) ${FOUND} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${VALUES}`),
      ),
    };
  }

  close(): void {
    this.db.close();
  }
}
