import { distinct } from '../../model/lists.js';
import type { QuarantineEntry } from '../../model/quarantine.js';
import type { Body } from '../../model/record.js';
import type { Output, RecordHead, Slice } from '../backend.js';
import { withEarlierParts } from '../dump.js';
import type { Connection } from './connection.js';
import { contentsOf, textOf } from './contents.js';
import { earlierPartsOf } from './earlier-parts.js';
import { CODE, hasCode, unavailable } from './errors.js';
import { dumpKeptRuns } from './kept-runs.js';
import { bodiesOf, renderingsIn } from './outputs.js';
import { parse, type RecordRow, type Rows } from './schema.js';
import { Session, type Read } from './session.js';
import { holdingOf, MongoTables } from './tables.js';

const STEP = 200;
const TOO_LONG =
  'has changed during a copy that outlasted its snapshot. Stop its writers for the copy, or raise its "minSnapshotHistoryWindowInSeconds" to the time that the copy takes';

async function recordsOf(session: Session, rows: RecordRow[], areDue: boolean): Promise<Slice> {
  const seqs = rows.map(({ _id }) => _id);
  const bodies = await bodiesOf(session, seqs);
  const fragments = await contentsOf(session, 'fragment', seqs);
  const outputs = bodies.map((body, at): Output | null => {
    const fragment = fragments[at] && parse<Output['fragment']>(fragments[at]);
    return body ? { body: JSON.parse(body) as Body, renderings: new Map(), fragment } : null;
  });
  for (const prefix of distinct(rows.flatMap(({ formats }) => formats))) {
    const renderings = renderingsIn(await contentsOf(session, prefix, seqs));
    for (const [at, rendering] of renderings.entries()) {
      if (rendering) outputs[at]?.renderings.set(prefix, rendering);
    }
  }
  const records = rows.map((row, at) => ({
    head: { ...parse<RecordHead>(row), nextChange: areDue ? 0 : row.nextChange },
    output: outputs[at] ?? null,
  }));
  return { records };
}

export async function* dump(connection: Connection): AsyncGenerator<Slice> {
  const { client, db, name } = connection;
  const open = (): Session => new Session(db, client.startSession({ snapshot: true }));
  let snapshot = open();
  try {
    const state = await connection.retrying(() => snapshot.state());
    // A snapshot lasts five minutes by default. A new one is the same if nothing was committed.
    const read: Read = (work) =>
      connection.retrying(async () => {
        try {
          return await work(snapshot);
        } catch (error) {
          if (!hasCode(error, CODE.snapshotTooOld)) throw error;
          await snapshot.session.endSession();
          snapshot = open();
          if ((await snapshot.state()).commits !== state.commits) throw unavailable(name, TOO_LONG);
          return work(snapshot);
        }
      });

    async function* slices<Name extends keyof Rows>(
      collection: Name,
      sliceOf: (session: Session, rows: Rows[Name][]) => Promise<Slice>,
    ): AsyncGenerator<Slice> {
      const options = { sort: { _id: 1 as const }, limit: STEP, projection: { search: 0 } };
      for (let filter = {}; ;) {
        const rows = await read((session) => session.rows(collection, filter, options));
        if (rows.length === 0) return;
        yield await read((session) => sliceOf(session, rows));
        filter = { _id: { $gt: rows.at(-1)?._id } };
      }
    }

    yield { sources: await new MongoTables(read).sources() };
    yield* slices('rulings', async (_, rows) => ({ rulings: rows.map((row) => parse(row)) }));
    yield { tokens: state.settings.tokens };
    yield* slices('log', async (_, rows) => ({ log: rows.map((row) => parse(row)) }));
    yield* slices('holdings', async (session, rows) => {
      const originals = await contentsOf(
        session,
        'original',
        rows.map(({ _id }) => _id),
      );
      const holdings = rows.map((row, at) => ({
        holding: holdingOf(row),
        original: originals[at] && textOf(originals[at]),
      }));
      return { holdings };
    });
    // A copy has no sweeps. Publishing a record again needlessly changes nothing.
    const areDue = state.sweeps.length > 0;
    const records = slices('records', (session, rows) => recordsOf(session, rows, areDue));
    for await (const slice of records) {
      yield* withEarlierParts(slice, (rootId) => earlierPartsOf(read, rootId));
    }
    yield* slices('quarantine', async (_, rows) => ({
      quarantine: rows.map((row) => parse<QuarantineEntry>(row)),
    }));
    yield* slices('runs', async (_, rows) => ({ runs: rows.map((row) => parse(row)) }));
    yield* dumpKeptRuns(read);
  } finally {
    await snapshot.session.endSession();
  }
}
