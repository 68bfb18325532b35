import { createHash } from 'node:crypto';
import { closeSync, existsSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shown, type Settings } from './frame.js';
import { dublinCoreFile } from './generate/dublin-core.js';
import { fromRoot, ingest } from './processes.js';

export function writePieces(path: string, pieces: Iterable<string | Buffer>): string {
  const file = openSync(path, 'w');
  for (const piece of pieces) writeFileSync(file, piece);
  closeSync(file);
  return path;
}

/** Changes with the generator and the store's tables, so that no stale fixture is used. */
function fixtureVersion(): string {
  const generator = readdirSync(fromRoot('bench/generate')).map((name) => `bench/generate/${name}`);
  const hash = createHash('sha1');
  for (const path of [...generator, 'store/sqlite/schema.ts']) {
    hash.update(readFileSync(fromRoot(path)));
  }
  return hash.digest('hex').slice(0, 8);
}

const pathOf = ({ cache, seed }: Settings, name: string): string =>
  join(cache, `${fixtureVersion()}-${seed}-${name}`);

/** The path of a file in the cache. `make` writes it the first time. */
export async function cached(
  settings: Settings,
  name: string,
  make: (path: string) => unknown,
): Promise<string> {
  const { scratch } = settings;
  const path = pathOf(settings, name);
  if (existsSync(path)) return path;
  console.error(`Making ${path}`);
  await make(join(scratch, name));
  renameSync(join(scratch, name), path);
  return path;
}

/** A SQLite store of this many Dublin Core records, from the source `partner`. Do not write to it. */
export const dublinCoreStore = (settings: Settings, count: number): Promise<string> =>
  cached(settings, `dc-${count}.db`, async (store) => {
    const file = writePieces(`${store}.xml`, dublinCoreFile(settings.seed, count));
    const args = ['import', file, '--source', 'partner', '--store', store];
    const { cpu, peak } = await ingest(args, { created: count });
    console.error(`Imported ${shown(count)} in ${shown(cpu)} CPU seconds and ${shown(peak)} MB`);
    rmSync(file);
  });

/** A path for a store that does not exist yet. The one that was last there is removed. */
export function newStore({ scratch }: Settings): string {
  const folder = join(scratch, 'store');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  return join(folder, 'sheaf.db');
}
