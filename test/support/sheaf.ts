import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterEachFile } from './clean-up.js';

export const ROOT = resolve(import.meta.dirname, '../..');
export const MAIN = join(ROOT, 'dist/cli/main.js');

const folders = [];
const running = new Set();

// Whatever a test file started or made ends with that file.
afterEachFile(async () => {
  await Promise.all([...running].map((each) => each.stop('SIGKILL')));
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
});

/** A new folder holding `files` (relative path to content). */
export function tempFolder(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'sheaf-')));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The developer's own settings must not reach a test. */
export const cleanEnvironment = () =>
  Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(SHEAF|CDCAGG|PROMETHEUS)_/.test(name)),
  );

/** Starts the built command, by default in an empty folder. `stdout` and `stderr` grow as it writes. */
export function spawnSheaf(args, { cwd = tempFolder(), env = {}, input = '', main = MAIN } = {}) {
  const child = spawn(process.execPath, [main, ...args], {
    cwd,
    env: { ...cleanEnvironment(), ...env },
  });
  const sheaf = {
    child,
    cwd,
    stdout: '',
    stderr: '',
    /** `{ status, signal, stdout, stderr }`, once the process has ended. */
    ended: once(child, 'close').then(([status, signal]) => {
      running.delete(sheaf);
      return { status, signal, stdout: sheaf.stdout, stderr: sheaf.stderr };
    }),
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return sheaf.ended;
    },
    /** The whole JSON lines of the log so far. */
    logs: () => (sheaf.stderr.match(/^\{.*\n/gm) ?? []).map((line) => JSON.parse(line)),
  };
  running.add(sheaf);
  child.stdout.setEncoding('utf8').on('data', (text) => (sheaf.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (sheaf.stderr += text));
  child.stdin.on('error', () => undefined).end(input);
  return sheaf;
}

/** Runs a command to its end: `{ status, signal, stdout, stderr }`. */
export const runSheaf = (args, options?) => spawnSheaf(args, options).ended;

/** The XML that an OAI-PMH endpoint answers to these arguments. */
export async function oai(endpoint, query) {
  const response = await fetch(`${endpoint}?${new URLSearchParams(query)}`);
  const text = await response.text();
  if (!response.ok) throw new Error(`HTTP ${response.status} from ${endpoint}: ${text}`);
  return text;
}

/** The `{ data, errors }` of a GraphQL operation. */
export async function graphql(endpoint, query, variables = {}, headers = {}) {
  const response = await fetch(endpoint, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify({ query, variables }),
  });
  return response.json();
}

export const ON_LOOPBACK = ['--port', '0', '--host', '127.0.0.1'];

/** A server's addresses, and a way to ask each of its protocols. */
export function clientOf(oaiUrl) {
  const url = new URL(oaiUrl).origin;
  return {
    url,
    oaiUrl,
    oai: (query) => oai(oaiUrl, query),
    graphql: (query, variables?, headers?) => graphql(`${url}/graphql`, query, variables, headers),
  };
}

/**
 * Starts `sheaf ...args` (`serve` may be left out) on a free loopback port, unless `args` name
 * another, and resolves when it answers. Adds `url`, `oaiUrl`, `oai()` and `graphql()`.
 */
export async function startSheaf(args = [], options?) {
  const sheaf = spawnSheaf([...ON_LOOPBACK, ...args], options);
  const oaiUrl = await new Promise((resolve, reject) => {
    sheaf.child.stdout.on('data', () => {
      const found = /OAI-PMH +(\S+)\?verb=Identify\n/.exec(sheaf.stdout);
      if (found) resolve(found[1]);
    });
    sheaf.ended.then(({ status, stderr }) => reject(new Error(`Ended with ${status}: ${stderr}`)));
  });
  return Object.assign(sheaf, clientOf(oaiUrl));
}
