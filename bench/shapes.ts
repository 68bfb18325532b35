import { join } from 'node:path';
import { newStore, writePieces } from './fixtures.js';
import {
  expectCount,
  shown,
  sideBySide,
  type Benchmark,
  type Figure,
  type Settings,
} from './frame.js';
import * as generate from './generate/shapes.js';
import { GROWING, type Expected, type Shape } from './growing-shapes.js';
import { ask, occurrences } from './harvester.js';
import { importInto } from './import.js';
import { serve, sheaf, using, type Usage } from './processes.js';

function importText(
  settings: Settings,
  xml: string,
  expected: Expected,
  store = newStore(settings),
): Promise<Usage> {
  return importInto(store, writePieces(join(settings.scratch, 'shape.xml'), [xml]), expected);
}

/** CPU seconds. */
async function importShape(
  settings: Settings,
  { make, extension = 'xml', expected, source }: Shape,
  count: number,
  store = newStore(settings),
): Promise<number> {
  const path = writePieces(join(settings.scratch, `shape.${extension}`), [make(count)]);
  // JSON is YAML too.
  const yaml = JSON.stringify({ sources: { files: { path, ...source } } });
  const config = writePieces(join(settings.scratch, 'sheaf.yaml'), [yaml]);
  const flags = source ? ['--config', config] : [];
  return (await importInto(store, path, expected?.(count) ?? { created: 1 }, ...flags)).cpu;
}

/** The CPU seconds in which a server writes the shape's one record in each of these formats. */
async function serveShape(settings: Settings, shape: Shape, count: number): Promise<number> {
  const store = newStore(settings);
  await importShape(settings, shape, count, store);
  return using(serve('--store', store), async (server) => {
    const before = server.cpu();
    for (const metadataPrefix of shape.servedAs ?? []) {
      const { body } = await ask(server.url, { verb: 'ListRecords', metadataPrefix });
      expectCount(
        `The last maker in ${metadataPrefix}`,
        occurrences(body, `>Maker ${count - 1}<`),
        1,
      );
    }
    return server.cpu() - before;
  });
}

async function growth(settings: Settings, shape: Shape): Promise<Figure> {
  const { what, count, servedAs } = shape;
  const cpuFor = (items: number) => () =>
    (servedAs ? serveShape : importShape)(settings, shape, items);
  const sides = { one: cpuFor(1), tenth: cpuFor(count / 10), whole: cpuFor(count) };
  const { one, tenth, whole } = await sideBySide(settings.rounds, sides);
  return {
    work: `Time for ten times the input, start-up aside: ${what}`,
    value: (whole - one) / (tenth - one),
    better: 'lower',
    must: 12,
    detail: `${shown(count)} of them take ${shown(whole)} CPU s, a tenth ${shown(tenth)}, and one ${shown(one)}`,
  };
}

export const shapes: Benchmark = async (settings) => {
  const figures: Figure[] = [];
  for (const shape of GROWING) figures.push(await growth(settings, shape));
  const refused = await importText(settings, generate.smallElements(33), {
    created: 2,
    quarantined: 1,
  });
  const store = newStore(settings);
  const imported = await importText(
    settings,
    generate.wideFindingAid(20_000),
    { created: 20_001 },
    store,
  );
  const ruled = await sheaf('takedown', 'wide', '--media-only', '--store', store);
  return [
    ...figures,
    {
      work: 'Peak resident memory to refuse a record of 33 MiB of small elements',
      value: refused.peak,
      unit: 'MB',
      better: 'lower',
      must: 256,
    },
    {
      work: 'A media takedown on 20,000 components that have none, over their import',
      value: ruled.cpu / imported.cpu,
      better: 'lower',
      must: 1 / 3,
      detail: `${shown(ruled.cpu)} and ${shown(imported.cpu)} CPU s`,
    },
  ];
};
