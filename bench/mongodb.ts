import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MongoClient, type Db } from 'mongodb';
import { startReplicaSet } from '../test/support/mongod.js';
import { dublinCoreImport, writePieces } from './fixtures.js';
import { expectCount, shown, timed, type Benchmark, type Figure, type Settings } from './frame.js';
import { dublinCoreFile } from './generate/dublin-core.js';
import { ask, walk, WHOLE_LIST } from './harvester.js';
import { lastOverFirst } from './paging.js';
import { ingest, serve, times, using } from './processes.js';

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

async function imported(settings: Settings, side: Side, db: Db, count: number): Promise<Figure[]> {
  say(`Generating ${shown(count)} records`);
  const file = writePieces(join(settings.scratch, 'dc.xml'), dublinCoreFile(settings.seed, count));
  say('Importing into MongoDB');
  const before = side.cpu();
  const progress = setInterval(() => {
    const counted = db.collection('records').estimatedDocumentCount();
    counted.then((done) => say(`${shown(done)} imported`), console.error);
  }, PROGRESS_MS);
  const args = ['import', file, '--source', 'partner', '--store', side.store];
  const usage = await ingest(args, { created: count }).finally(() => clearInterval(progress));
  rmSync(file);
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

function listed(settings: Settings, { name, store, cpu }: Side, count: number): Promise<Figure[]> {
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

async function onMongodb(settings: Settings, count: number): Promise<Figure[]> {
  const { origin, primary, stop } = await startReplicaSet(1, {
    cacheGigabytes: CACHE_GIGABYTES,
    within: settings.scratch,
  });
  const store = `${origin}/sheaf`;
  const client = new MongoClient(store);
  try {
    const { pid } = await primary();
    const side = { name: 'MongoDB', store, cpu: () => times(pid).own };
    return [
      ...(await imported(settings, side, client.db(), count)),
      await sizeOf(client.db(), count),
      ...(await listed(settings, side, count)),
    ];
  } finally {
    await client.close();
    await stop();
  }
}

/** The same records in both stores. It needs `mongod` on PATH, and starts a replica set of one. */
export const mongodb: Benchmark = async (settings) => {
  const count = settings.size('records', { quick: 20_000, full: 1_000_000 });
  const figures = await onMongodb(settings, count);
  const { store, cpu, wall } = await dublinCoreImport(settings, count);
  return [
    ...figures,
    rate('Import: SQLite', count, { ours: cpu, theirs: 0, wall }),
    ...(await listed(settings, { name: 'SQLite', store, cpu: () => 0 }, count)),
  ];
};
