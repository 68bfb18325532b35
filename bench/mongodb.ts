import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MongoClient, type Db } from 'mongodb';
import { startReplicaSet } from '../test/support/mongod.js';
import { newStore, writePieces } from './fixtures.js';
import { expectCount, shown, timed, type Benchmark, type Figure, type Settings } from './frame.js';
import { dublinCoreFile } from './generate/dublin-core.js';
import { ask, walk, WHOLE_LIST } from './harvester.js';
import { lastOverFirst } from './paging.js';
import { ingest, serve, times, using, type Usage } from './processes.js';

const CACHE_GIGABYTES = 6;
const PROGRESS_MS = 30_000;
const WARM_UP_PAGES = 20;

interface Side {
  name: string;
  store: string;
  /** CPU seconds that the database's own process has used. */
  cpu: () => number;
}

/** Seconds: of CPU in Sheaf and in a database server, and on the clock. */
type Cost = Record<'ours' | 'theirs' | 'wall', number>;

const say = (what: string): void => console.error(`${shown(process.uptime())} s: ${what}`);

/** It is said at once too, so that a long run which is cut short still tells what it had measured. */
function rate(work: string, count: number, { ours, theirs, wall }: Cost): Figure {
  const value = count / (ours + theirs);
  const detail = `${shown(count)} records; ${shown(ours)} CPU seconds in Sheaf, ${shown(theirs)} in a database server, ${shown(wall)} s on the clock`;
  say(`${work}: ${shown(value)} records per CPU second; ${detail}`);
  return { work, value, unit: 'records per CPU second', detail };
}

/** An import starts the text index as it ends, and leaves the server to finish it. */
async function awaitTextIndex(db: Db): Promise<void> {
  const building = { currentOp: 1, 'command.createIndexes': 'records' };
  for (let poll = 0; ; poll++, await sleep(500)) {
    const { inprog } = (await db.admin().command(building)) as { inprog: { msg?: string }[] };
    if (inprog.length === 0) break;
    if (poll % (PROGRESS_MS / 500) === 0) say(inprog.map(({ msg }) => msg).join(''));
  }
  // This fails if there is none.
  await db.collection('records').findOne({ $text: { $search: 'harbour' } });
}

/** Generated records, which both stores get. */
interface Input {
  file: string;
  count: number;
}

/** Rates of one store, which the other's are compared with, and its other figures. */
interface Measured {
  imported: Figure;
  listed: Figure;
  figures: Figure[];
}

const importInto = (store: string, { file, count }: Input): Promise<Usage> =>
  ingest(['import', file, '--source', 'partner', '--store', store], { created: count });

async function importIntoMongodb(side: Side, db: Db, input: Input): Promise<[Figure, Figure]> {
  const { count } = input;
  say('Importing into MongoDB');
  const before = side.cpu();
  const progress = setInterval(() => {
    const counted = db.collection('records').estimatedDocumentCount();
    counted.then((done) => say(`${shown(done)} imported`), console.error);
  }, PROGRESS_MS);
  const usage = await importInto(side.store, input).finally(() => clearInterval(progress));
  const cost = (more: number): Cost => ({
    ours: usage.cpu,
    theirs: side.cpu() - before,
    wall: usage.wall + more / 1000,
  });
  const served = rate('Import, until the command ends: MongoDB', count, cost(0));
  const ms = await timed(async () => {
    await awaitTextIndex(db);
    await db.admin().command({ fsync: 1 });
  });
  return [served, rate('Import, with the text index built: MongoDB', count, cost(ms))];
}

function harvest(
  settings: Settings,
  { name, store, cpu }: Side,
  count: number,
): Promise<[Figure, Figure]> {
  say(`Harvesting from ${name}`);
  return using(serve('--store', store), async (server) => {
    for (let page = 0; page < WARM_UP_PAGES; page++) await ask(server.url, WHOLE_LIST);
    const [ours, theirs, start] = [server.cpu(), cpu(), performance.now()];
    const { records, queries } = await walk(server.url);
    expectCount('Records', records, count);
    const whole = rate(`ListRecords: ${name}`, count, {
      ours: server.cpu() - ours,
      theirs: cpu() - theirs,
      wall: (performance.now() - start) / 1000,
    });
    return [whole, await lastOverFirst(settings, server.url, name, queries)];
  });
}

async function sizeOf(db: Db, count: number): Promise<Figure> {
  const { totalSize, indexSize, dataSize } = await db.stats();
  const each = (bytes: number): string => shown(bytes / count);
  return {
    work: 'Disk for each record: MongoDB',
    value: totalSize / count,
    unit: 'bytes',
    detail: `${each(indexSize)} of them in indexes; ${each(dataSize)} of documents before compression`,
  };
}

async function onMongodb(settings: Settings, input: Input): Promise<Measured> {
  const { origin, primary, stop } = await startReplicaSet(1, {
    cacheGigabytes: CACHE_GIGABYTES,
    within: settings.scratch,
  });
  const store = `${origin}/sheaf`;
  const client = new MongoClient(store);
  try {
    const { pid } = await primary();
    const side = { name: 'MongoDB', store, cpu: () => times(pid).own };
    const [imported, indexed] = await importIntoMongodb(side, client.db(), input);
    const size = await sizeOf(client.db(), input.count);
    const [listed, paging] = await harvest(settings, side, input.count);
    return { imported, listed, figures: [imported, indexed, size, listed, paging] };
  } finally {
    await client.close();
    await stop();
  }
}

async function onSqlite(settings: Settings, input: Input): Promise<Measured> {
  say('Importing into SQLite');
  const side = { name: 'SQLite', store: newStore(settings), cpu: () => 0 };
  const { cpu, wall } = await importInto(side.store, input);
  const imported = rate('Import: SQLite', input.count, { ours: cpu, theirs: 0, wall });
  const [listed, paging] = await harvest(settings, side, input.count);
  return { imported, listed, figures: [imported, listed, paging] };
}

function ratio(work: string, mongodb: Figure, sqlite: Figure): Figure {
  return {
    work: `${work} per CPU second: MongoDB, with its server, over SQLite`,
    value: mongodb.value / sqlite.value,
    better: 'higher',
    detail: `${shown(mongodb.value)} and ${shown(sqlite.value)} records per CPU second`,
  };
}

/** The same records in both stores. It needs `mongod` on PATH, and starts a replica set of one. */
export const mongodb: Benchmark = async (settings) => {
  const count = settings.size('records', { quick: 20_000, full: 1_000_000 });
  say(`Generating ${shown(count)} records`);
  const file = writePieces(join(settings.scratch, 'dc.xml'), dublinCoreFile(settings.seed, count));
  const mongo = await onMongodb(settings, { file, count });
  const sqlite = await onSqlite(settings, { file, count });
  return [
    { ...ratio('ListRecords', mongo.listed, sqlite.listed), must: 0.35, aim: 0.5 },
    {
      ...ratio('Import before the text index', mongo.imported, sqlite.imported),
      must: 0.6,
      aim: 0.8,
    },
    ...mongo.figures,
    ...sqlite.figures,
  ];
};
