import { join } from 'node:path';
import { newStore, writePieces } from './fixtures.js';
import { shown, type Benchmark, type Figure, type Settings } from './frame.js';
import { findingAid } from './generate/ead.js';
import { edmFile } from './generate/edm.js';
import { iso2709File } from './generate/iso2709.js';
import { lidoFile } from './generate/lido.js';
import { modsAndMetsFile } from './generate/mods.js';
import { csvFile, jsonFile } from './generate/rows.js';
import { importInto, megabytes } from './import.js';

/** Imports a tenth and then the whole, once each. `extra` are the records beside the counted ones. */
async function growth(
  settings: Settings,
  what: string,
  generate: (seed: number, count: number) => Iterable<string>,
  count: number,
  { extra = 0, name = 'large.xml' } = {},
): Promise<Figure[]> {
  const measure = async (items: number) => {
    const file = writePieces(join(settings.scratch, name), generate(settings.seed, items));
    const usage = await importInto(newStore(settings), file, { created: items + extra });
    return { ...usage, size: megabytes(file) };
  };
  const tenth = await measure(Math.ceil(count / 10));
  const whole = await measure(count);
  return [
    {
      work: `Peak resident memory of an import: ${what}`,
      value: whole.peak,
      unit: 'MB',
      better: 'lower',
      must: 300,
      aim: 150,
      detail: `${shown(count + extra)} records, ${shown(whole.size)} MB; a tenth takes ${shown(tenth.peak)} MB`,
    },
    {
      work: `Time for ten times the input: ${what}`,
      value: whole.cpu / tenth.cpu,
      better: 'lower',
      must: 12,
      detail: `${shown(whole.cpu)} and ${shown(tenth.cpu)} CPU s; ${shown(whole.wall)} and ${shown(tenth.wall)} s on the clock`,
    },
  ];
}

export const largeLido: Benchmark = (settings) =>
  growth(settings, 'LIDO', lidoFile, settings.size('large', { quick: 10_000, full: 280_000 }));

export const largeIso2709: Benchmark = (settings) =>
  growth(
    settings,
    'ISO 2709',
    iso2709File,
    settings.size('marc', { quick: 10_000, full: 300_000 }),
  );

export const largeEdm: Benchmark = (settings) =>
  growth(
    settings,
    'EDM in one rdf:RDF',
    edmFile,
    settings.size('objects', { quick: 10_000, full: 100_000 }),
  );

export const largeMods: Benchmark = (settings) =>
  growth(
    settings,
    'MODS and METS',
    modsAndMetsFile,
    settings.size('mods', { quick: 10_000, full: 200_000 }),
  );

const rowCount = (settings: Settings): number =>
  settings.size('rows', { quick: 20_000, full: 1_000_000 });

export const largeCsv: Benchmark = (settings) =>
  growth(settings, 'CSV', csvFile, rowCount(settings), { name: 'large.csv' });

export const largeJson: Benchmark = (settings) =>
  growth(settings, 'one JSON array', jsonFile, rowCount(settings), { name: 'large.json' });

export const largeFindingAid: Benchmark = (settings) => {
  const components = settings.size('components', { quick: 10_000, full: 100_000 });
  return growth(settings, 'one finding aid', findingAid, components, { extra: 1 });
};
