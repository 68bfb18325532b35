import { constants, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { dublinCoreStore, writePieces } from './fixtures.js';
import { expectCount, shown, sideBySide, timed } from './frame.js';
import type { Benchmark, Figure, Settings } from './frame.js';
import { dublinCoreFile } from './generate/dublin-core.js';
import { ask, PAGE_SIZE, walk, WHOLE_LIST, type Query } from './harvester.js';
import { ingest, serve, using } from './processes.js';

const HARVESTERS = 20;
const FRESH = 10;
/** For each round. One request is too short to time alone. */
const REQUESTS = 35;

const timeOf = (url: string, query: Query, expected: number) => (): Promise<number> =>
  timed(async () => expectCount('Records in the page', (await ask(url, query)).records, expected));

/** The very first page also counts the list, which would flatter the last. So the second stands in. */
export async function lastOverFirst(
  { rounds }: Settings,
  url: string,
  variant: string,
  [counting, first, ...rest]: Query[],
): Promise<Figure> {
  const last = rest.at(-1);
  if (!counting || !first || !last) throw new Error('The list needs at least three full pages');
  const ms = await sideBySide(rounds * REQUESTS, {
    first: timeOf(url, first, PAGE_SIZE),
    last: timeOf(url, last, PAGE_SIZE),
  });
  const { opening } = await sideBySide(rounds, { opening: timeOf(url, counting, PAGE_SIZE) });
  return {
    work: `Last page over the first: ${variant}`,
    value: ms.last / ms.first,
    better: 'lower',
    must: 1.5,
    aim: 1.05,
    detail: `${shown(ms.last)} ms for page ${shown(rest.length + 2)}, ${shown(ms.first)} for page 2, ${shown(opening)} for page 1 with its count`,
  };
}

/** They start at even distances and between them read the whole list. Every other asks for gzip. */
function crowd(store: string, queries: Query[]): Promise<Figure> {
  const share = Math.max(Math.ceil(queries.length / HARVESTERS), 10);
  return using(serve('--store', store), async (server) => {
    const harvest = async (_: unknown, harvester: number): Promise<void> => {
      for (let page = 0; page < share; page++) {
        const query = queries[(harvester * share + page) % queries.length] ?? {};
        const { records } = await ask(server.url, query, harvester % 2 === 0);
        expectCount('Records in the page', records, PAGE_SIZE);
      }
    };
    await Promise.all(Array.from({ length: HARVESTERS }, harvest));
    return {
      work: `Server's peak resident memory with ${HARVESTERS} harvesters`,
      value: server.peak(),
      unit: 'MB',
      better: 'lower',
      must: 300,
      aim: 150,
      detail: `${shown(queries.length * PAGE_SIZE)} records; ${share} pages each, half with gzip`,
    };
  });
}

/** A copy in which all records share one datestamp, as no import of this size could leave them. */
function flattened(store: string, copy: string): string {
  copyFileSync(store, copy, constants.COPYFILE_FICLONE);
  const database = new Sqlite(copy);
  const stamp = Date.UTC(2020, 0, 1) / 1000;
  database.exec(`UPDATE records SET datestamp = ${stamp}`);
  database.exec(`UPDATE membership SET datestamp = ${stamp}`).close();
  return copy;
}

async function addFresh({ seed, scratch }: Settings, store: string, count: number): Promise<void> {
  const file = writePieces(join(scratch, 'fresh.xml'), dublinCoreFile(seed, FRESH, count));
  await ingest(['import', file, '--source', 'partner', '--store', store], { created: FRESH });
}

async function incremental(settings: Settings, large: string, count: number): Promise<Figure> {
  const fewer = Math.ceil(count / 100);
  const small = flattened(await dublinCoreStore(settings, fewer), `${large}-small`);
  await addFresh(settings, small, fewer);
  await addFresh(settings, large, count);
  const query = { ...WHOLE_LIST, from: '2021-01-01T00:00:00Z' };
  const ms = await using(serve('--store', large), (many) =>
    using(serve('--store', small), (few) =>
      sideBySide(settings.rounds * REQUESTS * 3, {
        large: timeOf(many.url, query, FRESH),
        small: timeOf(few.url, query, FRESH),
      }),
    ),
  );
  return {
    work: `Incremental request that finds ${FRESH}, large store over small`,
    value: ms.large / ms.small,
    better: 'lower',
    must: 2,
    aim: 1.2,
    detail: `${shown(ms.large)} ms at ${shown(count)} records, ${shown(ms.small)} ms at ${shown(fewer)}`,
  };
}

export const paging: Benchmark = async (settings) => {
  const count = settings.size('records', { quick: 20_000, full: 1_000_000 });
  const store = await dublinCoreStore(settings, count);
  const figures: Figure[] = [];
  const measure = async (url: string, variant: string, filter?: Query): Promise<Query[]> => {
    const first = { ...WHOLE_LIST, ...filter };
    const announced = /completeListSize="(\d+)"/.exec((await ask(url, first)).body.toString());
    const { records, queries } = await walk(url, first);
    expectCount('Records in the list', records, filter ? Number(announced?.[1]) : count);
    figures.push(await lastOverFirst(settings, url, variant, queries));
    return queries;
  };
  const queries = await using(serve('--store', store), async ({ url }) => {
    const whole = await measure(url, 'whole list');
    await measure(url, 'with `set` and `from`', { set: 'language:en', from: '2000-01-01' });
    return whole;
  });
  const flat = flattened(store, join(settings.scratch, 'flat.db'));
  await using(serve('--store', flat), ({ url }) => measure(url, 'all with one datestamp'));
  return [...figures, await incremental(settings, flat, count), await crowd(store, queries)];
};
