import { join } from 'node:path';
import { newStore, writePieces } from './fixtures.js';
import { shown, sideBySide, type Benchmark, type Figure, type Settings } from './frame.js';
import * as generate from './generate/shapes.js';
import { importInto } from './import.js';
import { sheaf, type Usage } from './processes.js';

type Expected = Record<string, number>;

const GROWING: [string, (count: number) => string, number, (count: number) => Expected][] = [
  ['media of one record', generate.manyMedia, 4000, () => ({ created: 1 })],
  ['files under an embargo', generate.embargoedFiles, 4000, () => ({ created: 1 })],
  ['records of one origin', generate.oneOrigin, 3000, (created) => ({ created })],
  ['unclosed CDATA sections', generate.openCdata, 5000, (quarantined) => ({ quarantined })],
];

function importText(
  settings: Settings,
  xml: string,
  expected: Expected,
  store = newStore(settings),
): Promise<Usage> {
  return importInto(store, writePieces(join(settings.scratch, 'shape.xml'), [xml]), expected);
}

async function growth(
  settings: Settings,
  [what, make, count, expected]: (typeof GROWING)[number],
): Promise<Figure> {
  const cpuFor = (items: number) => async () =>
    (await importText(settings, make(items), expected(items))).cpu;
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
