import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { BENCHMARKS } from './benchmarks.js';
import { TABLE_HEAD, tableRow, verdictOf, type Settings } from './frame.js';

const USAGE = `Usage: npm run bench -- [NAME...] [--full] [--size NAME=N]... [--rounds N] [--seed N] [--cache FOLDER]
Benchmarks: ${Object.keys(BENCHMARKS).join(', ')}`;

function refuse(problem: string): never {
  console.error(`${problem}\n${USAGE}`);
  process.exit(2);
}

function positive(name: string, text = ''): number {
  return /^[1-9]\d*$/.test(text) ? Number(text) : refuse(`${name} takes a whole number above 0`);
}

function readArguments() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        full: { type: 'boolean', default: false },
        size: { type: 'string', multiple: true, default: [] },
        rounds: { type: 'string', default: '3' },
        seed: { type: 'string', default: '1' },
        cache: { type: 'string', default: join(tmpdir(), 'sheaf-bench') },
      },
    });
  } catch (error) {
    return refuse((error as Error).message);
  }
}

const { values, positionals } = readArguments();
const names = positionals.length > 0 ? positionals : Object.keys(BENCHMARKS);
const chosen = names.map((name) => ({
  name,
  benchmark: BENCHMARKS[name] ?? refuse(`There is no benchmark "${name}"`),
}));
const unused = new Set<string>();
const sizes = new Map(
  values.size.map((pair) => {
    const [name = '', count] = pair.split('=');
    unused.add(name);
    return [name, positive(`--size ${name}`, count)];
  }),
);
const settings: Omit<Settings, 'scratch'> = {
  seed: positive('--seed', values.seed),
  rounds: positive('--rounds', values.rounds),
  cache: resolve(values.cache),
  size(name, { quick, full }) {
    unused.delete(name);
    return sizes.get(name) ?? (values.full ? full : quick);
  },
};
mkdirSync(settings.cache, { recursive: true });
// An orderly exit ends our child processes and removes the scratch folder.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

const machine = `${cpus().length} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`Node ${process.version}, ${machine}, seed ${settings.seed}\n\n${TABLE_HEAD}`);
for (const { name, benchmark } of chosen) {
  const scratch = mkdtempSync(join(settings.cache, 'scratch-'));
  const clear = (): void => rmSync(scratch, { recursive: true, force: true });
  process.once('exit', clear);
  try {
    for (const figure of await benchmark({ ...settings, scratch })) {
      console.log(tableRow(figure));
      if (verdictOf(figure) === 'FALLS SHORT') process.exitCode = 1;
    }
  } catch (error) {
    console.log(`| ${name} | | | | FAILED | |`);
    console.error(error);
    process.exitCode = 1;
  }
  process.off('exit', clear);
  clear();
}
if (unused.size > 0) refuse(`No chosen benchmark has the size "${[...unused].join('", "')}"`);
