import { join } from 'node:path';
import { dublinCoreStore, newStore, writePieces } from './fixtures.js';
import { fillFloor, startFloor } from './floor.js';
import { expectCount, shown, sideBySide, type Benchmark, type Figure } from './frame.js';
import { dublinCoreFile } from './generate/dublin-core.js';
import { lidoFile } from './generate/lido.js';
import { occurrences, pages, walk, WHOLE_LIST } from './harvester.js';
import { importInto } from './import.js';
import { fromRoot, serve, start, using, type Service } from './processes.js';

/** The kernel counts CPU time in hundredths of a second, so a measurement must be much longer. */
const LEAST_CPU_SECONDS = 2;
const FULL_LIST = 1_000_000;

async function* recordsAt(url: string): AsyncGenerator<string> {
  for await (const { body } of pages(url)) {
    yield* body.toString().match(/<record>.*?<\/record>\n/gs) ?? [];
  }
}

/** Records for each CPU second of the server, over whole harvests. */
async function listRate(server: Service, count: number, list = WHOLE_LIST): Promise<number> {
  const before = server.cpu();
  let served = 0;
  while (server.cpu() - before < LEAST_CPU_SECONDS) {
    expectCount('Records in the list', (await walk(server.url, list)).records, count);
    served += count;
  }
  return served / (server.cpu() - before);
}

/** The floor serves the very bytes that it has harvested from Sheaf. */
export const listRecords: Benchmark = async (settings) => {
  const count = settings.size('records', { quick: 20_000, full: FULL_LIST });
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
          // A short run also pays for compiling the server's code.
          must: count >= FULL_LIST ? 0.7 : 0.55,
          aim: 0.9,
          detail: `${shown(rates.sheaf)} and ${shown(rates.floor)}; ${shown(count)} records of ${shown(bytes / count / 1000)} KB`,
        },
      ];
    });
  });
};

/** Dublin Core with the access term that OpenAIRE demands. */
function* openAccessFile(seed: number, count: number): Generator<string> {
  const term = '<dc:rights>info:eu-repo/semantics/openAccess</dc:rights>';
  for (const piece of dublinCoreFile(seed, count)) yield piece.replace('</oai_dc:dc>', `${term}$&`);
}

/** The lists that are written on request: EDM from LIDO, and the others from Dublin Core. */
export const portalLists: Benchmark = async (settings) => {
  const count = settings.size('delivered', { quick: 5000, full: 100_000 });
  const figures: Figure[] = [];
  for (const [generate, prefixes] of [
    [lidoFile, ['edm']],
    [openAccessFile, ['oai_openaire', 'datacite']],
  ] as const) {
    const file = writePieces(join(settings.scratch, 'portal.xml'), generate(settings.seed, count));
    const store = newStore(settings);
    await importInto(store, file, { created: count });
    await using(serve('--store', store), async (sheaf) => {
      for (const metadataPrefix of prefixes) {
        const list = { ...WHOLE_LIST, metadataPrefix };
        const { records, bytes } = await walk(sheaf.url, list);
        const { rate } = await sideBySide(settings.rounds, {
          rate: () => listRate(sheaf, records, list),
        });
        figures.push({
          work: `Full ListRecords in ${metadataPrefix}`,
          value: rate,
          unit: 'records per CPU s',
          must: 5000,
          detail: `${shown(records)} of ${shown(count)} records qualify, of ${shown(bytes / records / 1000)} KB`,
        });
      }
    });
  }
  return figures;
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
