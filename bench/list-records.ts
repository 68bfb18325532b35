import { join } from 'node:path';
import { dublinCoreStore } from './fixtures.js';
import { fillFloor, startFloor } from './floor.js';
import { expectCount, shown, sideBySide, type Benchmark } from './frame.js';
import { occurrences, pages, walk } from './harvester.js';
import { fromRoot, serve, start, using, type Service } from './processes.js';

/** The kernel counts CPU time in hundredths of a second, so a measurement must be much longer. */
const LEAST_CPU_SECONDS = 2;

async function* recordsAt(url: string): AsyncGenerator<string> {
  for await (const { body } of pages(url)) {
    yield* body.toString().match(/<record>.*?<\/record>\n/gs) ?? [];
  }
}

/** Records for each CPU second of the server, over whole harvests. */
async function listRate(server: Service, count: number): Promise<number> {
  const before = server.cpu();
  let served = 0;
  while (server.cpu() - before < LEAST_CPU_SECONDS) {
    expectCount('Records in the list', (await walk(server.url)).records, count);
    served += count;
  }
  return served / (server.cpu() - before);
}

/** The floor serves the very bytes that it has harvested from Sheaf. */
export const listRecords: Benchmark = async (settings) => {
  const count = settings.size('records', { quick: 20_000, full: 1_000_000 });
  return using(serve('--store', await dublinCoreStore(settings, count)), async (sheaf) => {
    const database = await fillFloor(join(settings.scratch, 'floor.db'), recordsAt(sheaf.url));
    return using(startFloor(database), async (floor) => {
      const { bytes } = await walk(floor.url);
      const rates = await sideBySide(settings.rounds, {
        sheaf: () => listRate(sheaf, count),
        floor: () => listRate(floor, count),
      });
      return [
        {
          work: 'Full ListRecords, records per CPU second, over the floor',
          value: rates.sheaf / rates.floor,
          must: 0.55,
          aim: 0.75,
          detail: `${shown(rates.sheaf)} and ${shown(rates.floor)}; ${shown(count)} records of ${shown(bytes / count / 1000)} KB`,
        },
      ];
    });
  });
};

export const docStore: Benchmark = async (settings) => {
  const count = settings.size('studies', { quick: 2000, full: 10_000 });
  const standIn = [
    fromRoot('node_modules/jiti/lib/jiti-cli.mjs'),
    fromRoot('test/support/docstore-main.ts'),
    ...['--generate', String(count)],
  ];
  return using(start(standIn), (store) =>
    using(serve('--document-store-url', store.url), async (sheaf) => {
      let [headers, records] = [0, 0];
      for await (const page of pages(sheaf.url)) {
        headers += occurrences(page.body, '</header>');
        records += page.records;
      }
      expectCount('Headers in the list', headers, count);
      const { rate } = await sideBySide(settings.rounds, { rate: () => listRate(sheaf, records) });
      return [
        {
          work: 'Full ListRecords in front of the DocStore stand-in',
          value: rate,
          unit: 'records per CPU s',
          detail: `${shown(count)} studies; Sheaf's process alone`,
        },
      ];
    }),
  );
};
