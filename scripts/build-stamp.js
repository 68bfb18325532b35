// Tells whether dist/ is what the sources give. Even with nothing to do, tsc takes several seconds.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const root = resolve(import.meta.dirname, '..');
const stamp = join(root, '.cache/build-stamp');

function filesIn(path) {
  const facts = statSync(join(root, path), { throwIfNoEntry: false });
  if (!facts?.isDirectory()) return facts ? [path] : [];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}

/** It covers dist/ too, so that a build made in any other way is not taken for this one. */
function digest() {
  const { include } = JSON.parse(readFileSync(join(root, 'tsconfig.json'), 'utf8'));
  const settings = ['package.json', 'npm-shrinkwrap.json', 'tsconfig.json'];
  const hash = createHash('sha1');
  for (const file of [...settings, ...include, 'web', 'scripts', 'dist'].flatMap(filesIn)) {
    hash.update(`\0${file}\0`).update(readFileSync(join(root, file)));
  }
  return hash.digest('hex');
}

export const isBuilt = () => existsSync(stamp) && readFileSync(stamp, 'utf8') === digest();

export function markBuilt() {
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, digest());
}
