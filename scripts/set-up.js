// Brings a checkout from any state to built: `npm start`, every test script and packing begin here.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { isBuilt, markBuilt } from './build-stamp.js';

const root = resolve(import.meta.dirname, '..');
const readJson = (file) => JSON.parse(readFileSync(resolve(root, file), 'utf8'));

function npm(...args) {
  // Under `npm run`, this is npm's own script, which needs no shell on any system.
  const script = process.env.npm_execpath;
  const command = script?.endsWith('npm-cli.js') ? [process.execPath, script] : ['npm'];
  // Output goes to standard error, which leaves standard output to what the user asked for.
  const { status, error } = spawnSync(command[0], [...command.slice(1), ...args], {
    cwd: root,
    stdio: ['ignore', 2, 2],
  });
  if (error) console.error(`Cannot run npm: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** A locked package that is missing, or installed in another version. */
function stalePackage() {
  const locked = Object.entries(readJson('npm-shrinkwrap.json').packages);
  return locked.find(([folder, { version, optional, devOptional }]) => {
    if (folder === '') return false;
    if (!existsSync(resolve(root, folder, 'package.json'))) return !optional && !devOptional;
    return readJson(`${folder}/package.json`).version !== version;
  })?.[0];
}

/** False after an install with scripts off, or under another major version of Node. */
function sqliteLoads() {
  const open = "new (require('better-sqlite3'))(':memory:')";
  return spawnSync(process.execPath, ['-e', open], { cwd: root }).status === 0;
}

const stale = stalePackage();
if (lstatSync(resolve(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) {
  // `npm ci` would empty the folder behind the link, which other checkouts use too.
  if (stale)
    console.error(`${stale} differs from the lock file. node_modules is a link, so it stays.`);
} else {
  const advice = 'Where SQLite has no ready build, compiling it takes about four silent minutes.';
  if (stale) {
    console.error(`Installing the dependencies, which happens once. ${advice}`);
    // An install from git runs this with the flags of the outer command, which may be global.
    npm('ci', '--include=dev', '--global=false', '--dry-run=false', `--prefix=${root}`);
  }
  if (!sqliteLoads()) {
    console.error(`Building SQLite for this version of Node. ${advice}`);
    npm('rebuild', 'better-sqlite3');
  }
}
if (!isBuilt()) {
  console.error('Building Sheaf, which takes under a minute.');
  npm('run', '--silent', 'build');
  markBuilt();
}
