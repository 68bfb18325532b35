import { join } from 'node:path';
import { MongoClient } from 'mongodb';
import { startReplicaSet } from '../test/support/mongod.js';
import { writePieces } from './fixtures.js';
import { expectCount, shown, timed, type Benchmark, type Figure, type Settings } from './frame.js';
import { dublinCoreFile } from './generate/dublin-core.js';
import { walk } from './harvester.js';
import { lastOverFirst } from './paging.js';
import { ingest, serve, times, using } from './processes.js';

const CACHE_GIGABYTES = 2;

interface Side {
  name: string;
  store: string;
  /** CPU seconds that the database's own process has used. */
  cpu: () => number;
}

async function measure(
  settings: Settings,
  side: Side,
  file: string,
  count: number,
): Promise<Figure[]> {
  const { name, store, cpu } = side;
  const rate = (work: string, ours: number, theirs: number, wall: number): Figure => ({
    work: `${work}: ${name}`,
    value: count / (ours + theirs),
    unit: 'records per CPU second',
    detail: `${shown(count)} records; ${shown(ours)} CPU seconds in Sheaf, ${shown(theirs)} in a database server, ${shown(wall)} s on the clock`,
  });
  let before = cpu();
  const usage = await ingest(['import', file, '--source', 'partner', '--store', store], {
    created: count,
  });
  const imported = rate('Import', usage.cpu, cpu() - before, usage.wall);
  return using(serve('--store', store), async (server) => {
    const { queries } = await walk(server.url);
    before = cpu();
    const ours = server.cpu();
    const ms = await timed(async () =>
      expectCount('Records', (await walk(server.url)).records, count),
    );
    const listed = rate('ListRecords', server.cpu() - ours, cpu() - before, ms / 1000);
    return [imported, listed, await lastOverFirst(settings, server.url, name, queries)];
  });
}

async function sizeOf(url: string, count: number): Promise<Figure> {
  const client = new MongoClient(url);
  try {
    await client.db('admin').command({ fsync: 1 });
    const { totalSize, indexSize, dataSize } = await client.db().stats();
    const each = (bytes: number): string => shown(bytes / count);
    return {
      work: 'Disk for each record: MongoDB',
      value: totalSize / count,
      unit: 'bytes',
      detail: `${each(indexSize)} of them in indexes; ${each(dataSize)} of documents before compression`,
    };
  } finally {
    await client.close();
  }
}

/** The same file into both stores. It needs `mongod` on PATH, and starts a replica set of one. */
export const mongodb: Benchmark = async (settings) => {
  const count = settings.size('records', { quick: 20_000, full: 1_000_000 });
  const file = writePieces(join(settings.scratch, 'dc.xml'), dublinCoreFile(settings.seed, count));
  const { origin, primary, stop } = await startReplicaSet(1, {
    cacheGigabytes: CACHE_GIGABYTES,
    within: settings.scratch,
  });
  try {
    const { pid } = await primary();
    const mongo = { name: 'MongoDB', store: `${origin}/sheaf`, cpu: () => times(pid).own };
    const sqlite = { name: 'SQLite', store: join(settings.scratch, 'sheaf.db'), cpu: () => 0 };
    return [
      ...(await measure(settings, mongo, file, count)),
      await sizeOf(mongo.store, count),
      ...(await measure(settings, sqlite, file, count)),
    ];
  } finally {
    await stop();
  }
};
