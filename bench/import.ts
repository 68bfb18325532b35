import { statSync } from 'node:fs';
import { cached, newStore, writePieces } from './fixtures.js';
import { expectCount, median, percentile, shown, sideBySide, timed } from './frame.js';
import type { Benchmark, Figure, Settings } from './frame.js';
import { dublinCoreFile } from './generate/dublin-core.js';
import { lidoFile } from './generate/lido.js';
import { ask, WHOLE_LIST } from './harvester.js';
import { fromRoot, ingest, run, serve, using, type Usage } from './processes.js';

const GENERATORS = { lido: lidoFile, oai_dc: dublinCoreFile };

const fileOf = (settings: Settings, format: keyof typeof GENERATORS, count: number) =>
  cached(settings, `${format}-${count}.xml`, (path) =>
    writePieces(path, GENERATORS[format](settings.seed, count)),
  );

export const megabytes = (path: string): number => statSync(path).size / 1e6;

export const importInto = (
  store: string,
  file: string,
  expected: Record<string, number>,
  ...flags: string[]
): Promise<Usage> =>
  ingest(['import', file, '--source', 'files', '--store', store, ...flags], expected);

const lidoCount = (settings: Settings): number =>
  settings.size('objects', { quick: 5000, full: 30_000 });

type Ratio = Pick<Figure, 'value' | 'detail'>;

/** Megabytes a second, over lxml's: by CPU time and by the clock. */
async function overLxml(settings: Settings, count: number): Promise<Record<'cpu' | 'wall', Ratio>> {
  const file = await fileOf(settings, 'lido', count);
  const size = megabytes(file);
  const walls: Record<'lxml' | 'sheaf', number[]> = { lxml: [], sheaf: [] };
  const cpu = await sideBySide(settings.rounds, {
    async lxml() {
      const python = process.env.PYTHON ?? '/usr/bin/python3';
      const usage = await run(python, [fromRoot('bench/opponents/lido.py'), file]);
      const found = JSON.parse(usage.stdout) as Record<string, number>;
      for (const field of ['records', 'titles', 'types', 'abstracts', 'links']) {
        expectCount(`lxml's ${field}`, found[field] ?? 0, count);
      }
      walls.lxml.push(usage.wall);
      return usage.cpu;
    },
    async sheaf() {
      const usage = await importInto(newStore(settings), file, { created: count }, '--dry-run');
      walls.sheaf.push(usage.wall);
      return usage.cpu;
    },
  });
  const ratio = (sheaf: number, lxml: number): Ratio => ({
    value: lxml / sheaf,
    detail: `${shown(size / sheaf)} and ${shown(size / lxml)}; ${shown(size)} MB`,
  });
  return { cpu: ratio(cpu.sheaf, cpu.lxml), wall: ratio(median(walls.sheaf), median(walls.lxml)) };
}

export const lido: Benchmark = async (settings) => {
  const count = settings.size('objects', { quick: 15_000, full: 30_000 });
  const { cpu, wall } = await overLxml(settings, count);
  return [
    {
      work: '`import --dry-run` of LIDO, MB a second by the clock, over lxml',
      ...wall,
      must: 1,
      aim: 1.5,
    },
    { work: 'The same per CPU second', ...cpu, must: 0.4, aim: 1 },
    // Here starting Node and compiling take longer than the reading does.
    { work: 'The same for a small file', ...(await overLxml(settings, 5000)).cpu },
  ];
};

/** The must is for two cores, and needs both to be idle. */
export const workers: Benchmark = async (settings) => {
  const counts = [
    ['oai_dc', settings.size('imported', { quick: 50_000, full: 200_000 })],
    ['lido', settings.size('objects', { quick: 15_000, full: 30_000 })],
  ] as const;
  const figures: Figure[] = [];
  for (const [format, count] of counts) {
    const file = await fileOf(settings, format, count);
    const seconds = async (...flags: string[]): Promise<number> =>
      (await importInto(newStore(settings), file, { created: count }, ...flags)).wall;
    const { alone, helped } = await sideBySide(settings.rounds, {
      alone: () => seconds('--workers', '0'),
      helped: () => seconds(),
    });
    figures.push({
      work: `Import by the clock, speed over that with no workers: \`${format}\``,
      value: alone / helped,
      must: 1.6,
      aim: 1.8,
      detail: `${shown(helped)} and ${shown(alone)} s; ${shown(count)} records`,
    });
  }
  return figures;
};

export const secondImport: Benchmark = async (settings) => {
  const counts = [
    ['oai_dc', settings.size('harvested', { quick: 10_000, full: 50_000 })],
    ['lido', lidoCount(settings)],
  ] as const;
  const figures: Figure[] = [];
  for (const [format, count] of counts) {
    const file = await fileOf(settings, format, count);
    let store = '';
    const cpu = await sideBySide(settings.rounds, {
      first: async () =>
        (await importInto((store = newStore(settings)), file, { created: count })).cpu,
      second: async () => (await importInto(store, file, { unchanged: count })).cpu,
      reread: async () => (await importInto(store, file, { unchanged: count }, '--full')).cpu,
    });
    figures.push(
      {
        work: `Second import of an unchanged file, speed over the first: \`${format}\``,
        value: cpu.first / cpu.second,
        must: 4,
        aim: 8,
        detail: `${shown(cpu.second)} and ${shown(cpu.first)} CPU s; ${shown(count)} records`,
      },
      {
        work: 'The same with `--full`, which reads every record',
        value: cpu.first / cpu.reread,
        detail: `${shown(cpu.reread)} CPU s`,
      },
      {
        work: `Store's size over the input's: \`${format}\``,
        value: megabytes(store) / megabytes(file),
        ...(format === 'oai_dc' && { better: 'lower', must: 2.5, aim: 1.5 }),
        detail: `${shown(megabytes(store))} and ${shown(megabytes(file))} MB`,
      },
    );
  }
  return figures;
};

/** One client asks without a pause, for as long as an import into the same store runs. */
export const duringImport: Benchmark = async (settings) => {
  const count = lidoCount(settings);
  const file = await fileOf(settings, 'lido', count);
  const store = newStore(settings);
  await importInto(store, await fileOf(settings, 'oai_dc', 500), { created: 500 });
  return using(serve('--store', store), async ({ url }) => {
    const list = (await ask(url, WHOLE_LIST)).body.toString();
    const identifiers = Array.from(list.matchAll(/<header><identifier>(\w+)/g), ([, id]) => id);
    const askWhile = async (goesOn: (asked: number) => boolean): Promise<number[]> => {
      const times: number[] = [];
      while (goesOn(times.length)) {
        const identifier = identifiers[times.length % identifiers.length] ?? '';
        const query = { ...WHOLE_LIST, verb: 'GetRecord', identifier };
        times.push(
          await timed(async () => expectCount('Records', (await ask(url, query)).records, 1)),
        );
      }
      return times;
    };
    await askWhile((asked) => asked < 1000);
    const idle = await askWhile((asked) => asked < 1000);
    let isImporting = true;
    const [busy] = await Promise.all([
      askWhile(() => isImporting),
      importInto(store, file, { created: count }).finally(() => (isImporting = false)),
    ]);
    return [
      {
        work: "GetRecord's p99 while an import runs",
        value: percentile(busy, 0.99),
        unit: 'ms',
        detail: `median ${shown(percentile(busy, 0.5))} ms, ${shown(busy.length)} requests; p99 with no import ${shown(percentile(idle, 0.99))} ms`,
      },
    ];
  });
};
