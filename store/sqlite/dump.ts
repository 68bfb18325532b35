import type { KeptRun, RunStep } from '../../model/kept-run.js';
import type { Body, Rendering } from '../../model/record.js';
import type { Output, RecordHead, Slice, Tables } from '../backend.js';
import { withEarlierParts } from '../dump.js';
import { unpack, type Stored } from '../compression/packed.js';
import type { Connection } from './connection.js';
import { readBodyJson, readRendering } from './contents.js';
import {
  HEAD_COLUMNS,
  headOf,
  HOLDING_COLUMNS,
  holdingOf,
  type HeadRow,
  type HoldingRow,
} from './rows.js';
import { earlierPartsOf } from './snapshot.js';

const STEP = 200;

/** The rows of a statement that selects a key first, and takes the last key and a limit. */
function* pages<Row extends unknown[]>(
  db: Connection,
  sql: string,
  limit = STEP,
): Generator<[number, ...Row][]> {
  for (let after: number | undefined = 0; after !== undefined;) {
    const rows: [number, ...Row][] = db.rows(sql, after, limit);
    if (rows.length > 0) yield rows;
    after = rows.at(-1)?.[0];
  }
}

function outputOf(db: Connection, seq: number, head: RecordHead): Output | null {
  const body = readBodyJson(db, head.id);
  if (body === undefined) return null;
  const renderings = new Map<string, Rendering>();
  for (const prefix of head.formats) {
    const rendering = readRendering(db, head.id, prefix);
    if (rendering) renderings.set(prefix, rendering);
  }
  const [part] = db.rows<[number, string]>('SELECT slot, xml FROM fragments WHERE seq = ?', seq);
  return {
    body: JSON.parse(body) as Body,
    renderings,
    fragment: part && { slot: part[0], xml: part[1] },
  };
}

export async function* dump(db: Connection, tables: Tables): AsyncGenerator<Slice> {
  // One read transaction sees one state, whatever is committed meanwhile.
  db.run('BEGIN');
  try {
    yield { sources: await tables.sources(), rulings: await tables.rulings() };
    yield { tokens: (await tables.settings()).tokens };
    for (let before: number | undefined = Number.MAX_SAFE_INTEGER; before !== undefined;) {
      const log = await tables.log({ before, limit: STEP });
      yield { log };
      before = log.at(-1)?.id;
    }

    const holdings = `SELECT id, (SELECT text FROM originals WHERE holding = id), ${HOLDING_COLUMNS}
      FROM holdings WHERE id > ? ORDER BY id LIMIT ?`;
    for (const rows of pages<[Stored | null, ...HoldingRow]>(db, holdings)) {
      yield {
        holdings: rows.map(([, text, ...row]) => ({
          holding: holdingOf(row),
          original: text === null ? undefined : unpack(text),
        })),
      };
    }

    const records = `SELECT seq, (SELECT data FROM classifications WHERE id = classification), ${HEAD_COLUMNS}
      FROM records WHERE seq > ? ORDER BY seq LIMIT ?`;
    for (const rows of pages<HeadRow>(db, records)) {
      const heads = rows.map(([seq, ...row]) => ({ seq, head: headOf(row) }));
      const whole = heads.map(({ seq, head }) => ({ head, output: outputOf(db, seq, head) }));
      yield* withEarlierParts({ records: whole }, (rootId) => earlierPartsOf(db, rootId));
    }

    for (let after: string | undefined = ''; after !== undefined;) {
      const quarantine = await tables.quarantine({ after, limit: STEP });
      yield { quarantine };
      after = quarantine.at(-1)?.id;
    }
    yield { runs: await tables.runs({ limit: Number.MAX_SAFE_INTEGER }) };

    const dataOf = (table: string): string =>
      `SELECT rowid, data FROM ${table} WHERE rowid > ? ORDER BY rowid LIMIT ?`;
    for (const rows of pages<[string]>(db, dataOf('kept_runs'))) {
      yield { keptRuns: rows.map(([, data]) => JSON.parse(data) as KeptRun) };
    }
    for (const rows of pages<[string]>(db, dataOf('run_steps'), 1)) {
      yield { runSteps: rows.map(([, data]) => JSON.parse(data) as RunStep) };
    }
  } finally {
    db.rollback();
  }
}
