import Sqlite from 'better-sqlite3';
import { formsAmong } from '../search/forms.js';
import { scoresOf } from '../search/relevance.js';
import { variantsOf, type Variant } from '../search/variants.js';

/** Each has one value for a record, which is the best case for SQL. */
export const FACETS = ['year', 'language', 'publisher'] as const;
export const HITS = 20;
export const VALUES = 10;

export interface Results {
  ids: string[];
  total: number;
  facets: [value: string, count: number][][];
}

const anyOf = (runs: string[][]): string => runs.map((run) => `"${run.join(' ')}"`).join(' OR ');

function has({ runs, fields, languages }: Variant): string {
  // The plus keeps SQLite from looking rows up by this test, which would rule out the MATCH.
  const rows = `+w.rowid IN (SELECT rowid FROM search_words('{${fields.join(' ')}}: (${anyOf(runs)})'))`;
  const tests = languages?.map((code) => `instr(f.languages, ' ${code} ')`);
  return tests ? `(${rows} AND (${tests.join(' OR ')}))` : rows;
}

const hasAny = (variants: Variant[]): string => `(${variants.map(has).join(' OR ')})`;

type Order = 'same' | 'bm25';

/** The parts of the statements of one search. */
interface Plan {
  hits: string;
  total: string;
  found: string;
}

/**
 * Sheaf's own order, so that the results can be compared; and the order that FTS5 offers. That one
 * takes every form in every record, which spares it the test of languages.
 */
function plansFor(word: string, known: string[]): Record<Order, Plan> {
  const phrase = { words: [word], prefix: false, isQuoted: false, forms: formsAmong(word, known) };
  const variants = variantsOf(phrase);
  const match = `search_words MATCH '${anyOf(variants.flatMap(({ runs }) => runs))}'`;
  const joined = `FROM search_words w CROSS JOIN flat f ON f.seq = w.rowid WHERE ${match}`;
  const bm25 = {
    hits: `SELECT rowid AS seq FROM search_words WHERE ${match} ORDER BY bm25(search_words)`,
    total: `SELECT count(*) FROM search_words WHERE ${match}`,
    found: joined,
  };
  const isByLanguage = variants.some(({ languages }) => languages);
  const found = isByLanguage ? `${joined} AND ${hasAny(variants)}` : joined;
  const score = scoresOf({ all: [[phrase]], none: [] })
    .map(({ variants: ways, points }) => `${points} * ${hasAny(ways)}`)
    .join(' + ');
  const hits = `SELECT seq ${found} ORDER BY ${score} DESC, title_length, seq`;
  return {
    bm25,
    same: { hits, found, total: isByLanguage ? `SELECT count(*) ${found}` : bm25.total },
  };
}

/** Plain SQL over the same FTS5 index, with the facets in a narrow table in memory. */
export class PlainSql {
  private readonly db: Sqlite.Database;
  /** A word's forms are found once, which is not timed. */
  private readonly plans = new Map<string, Record<Order, Plan>>();

  constructor(store: string) {
    this.db = new Sqlite(store, { readonly: true });
    this.db.exec(`PRAGMA temp_store = MEMORY; PRAGMA cache_size = -262144;
      CREATE TEMP TABLE flat (seq INTEGER PRIMARY KEY, title_length, languages, ${FACETS.join()});
      INSERT INTO flat SELECT seq, title_length,
        ' ' || replace(coalesce(textLanguage, ''), char(10), ' ') || ' ', ${FACETS.join()} FROM search_facts;
      CREATE VIRTUAL TABLE temp.every_word USING fts5vocab (main, search_words, row);
      CREATE TEMP TABLE vocabulary AS SELECT term, doc FROM every_word WHERE term >= 'a'`);
  }

  /** The word that is found in most nearly this many records. */
  wordIn(count: number): string {
    const sql = 'SELECT term FROM vocabulary ORDER BY abs(doc - ?), term LIMIT 1';
    return this.db.prepare(sql).pluck().get(count) as string;
  }

  /** One statement for the hits, one for the total and one for each facet. */
  search(word: string, order: Order): Results {
    const rows = <Row>(sql: string): Row[] => this.db.prepare(sql).raw().all() as Row[];
    const plans =
      this.plans.get(word) ?? plansFor(word, rows<[string]>('SELECT term FROM vocabulary').flat());
    this.plans.set(word, plans);
    const plan = plans[order];
    const hits = `SELECT r.id FROM (${plan.hits} LIMIT ${HITS}) CROSS JOIN records r USING (seq)`;
    const [total] = rows<[number]>(plan.total);
    return {
      ids: rows<[string]>(hits).flat(),
      total: total?.[0] ?? 0,
      facets: FACETS.map((facet) =>
        rows(
          `SELECT f.${facet}, count(*) ${plan.found} GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${VALUES}`,
        ),
      ),
    };
  }

  close(): void {
    this.db.close();
  }
}
