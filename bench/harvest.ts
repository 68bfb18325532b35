import { dublinCoreRecord } from './generate/dublin-core.js';
import { cached, newStore } from './fixtures.js';
import { fillFloor, startFloor } from './floor.js';
import { expectCount, shown, sideBySide, type Benchmark } from './frame.js';
import { ingest, run, using } from './processes.js';

/** All three harvest the floor, whose own CPU time is not counted. */
export const harvest: Benchmark = async (settings) => {
  const count = settings.size('harvested', { quick: 10_000, full: 50_000 });
  const database = await cached(settings, `partner-${count}.db`, (path) =>
    fillFloor(
      path,
      Array.from({ length: count }, (_, index) => dublinCoreRecord(settings.seed, index)),
    ),
  );
  const rates = await using(startFloor(database), ({ url }) => {
    const ours = async (...flags: string[]): Promise<number> => {
      const source = ['--source', 'partner', '--prefix', 'oai_dc', '--store', newStore(settings)];
      return count / (await ingest(['harvest', url, ...source, ...flags], { created: count })).cpu;
    };
    return sideBySide(settings.rounds, {
      async catmandu() {
        // It maps each record and writes none out, which is the least that it can be asked for.
        const args = ['convert', 'OAI', '--url', url, '--metadataPrefix', 'oai_dc', 'to', 'Count'];
        const { cpu, stdout } = await run('catmandu', args);
        expectCount("Catmandu's records", Number(stdout), count);
        return count / cpu;
      },
      dry: () => ours('--dry-run'),
      stored: () => ours(),
    });
  });
  const against = (rate: number) => ({
    value: rate / rates.catmandu,
    detail: `${shown(rate)} and ${shown(rates.catmandu)}; ${shown(count)} records`,
  });
  return [
    {
      work: '`harvest --dry-run`, records per CPU second, over Catmandu',
      ...against(rates.dry),
      must: 4,
      aim: 10,
    },
    {
      work: '`harvest` into the store, over Catmandu',
      ...against(rates.stored),
      must: 4.5,
      aim: 6,
    },
  ];
};
