import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import tsconfig from './tsconfig.json' with { type: 'json' };

/** Suites that need more than this repository, each in `test/<name>/` with a script of its own. */
const SEPARATE = ['corpus', 'clients', 'browser', 'package', 'examples'];

const OUTSIDE_CORE = [...SEPARATE, 'mongodb'].map((name) => `test/${name}/**`);

/** Tests that have a row for each store. `npm run test:mongodb` picks MongoDB's rows by their names. */
const OVER_STORES = readdirSync(`${import.meta.dirname}/test`, { recursive: true })
  .map((path) => `test/${path}`)
  .filter((path) => path.endsWith('.test.ts'))
  .filter((path) => /STORES\b/.test(readFileSync(`${import.meta.dirname}/${path}`, 'utf8')));

/**
 * Tests import the sources, and get what was built from them, which Node runs as it is. Vitest
 * would transform each module, and reach each imported name through a getter.
 */
const BUILT = {
  find: new RegExp(`^(?:\\.\\./){2,}((?:${tsconfig.include.join('|')})/.*)$`),
  replacement: `${import.meta.dirname}/dist/$1`,
};

const common = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  setupFiles: ['test/support/setup.ts'],
  // A new process for each file would spend more time loading modules than most files spend testing.
  isolate: false,
  // Most code runs briefly in a test, so Node 20 spends a seventh of the time on optimising it in
  // vain. Later versions do not have this flag.
  execArgv: process.versions.node.startsWith('20.') ? ['--interrupt-budget=1000000'] : [],
  server: { deps: { external: [/\/dist\/.*\.js$/] } },
};

// Only npm needs the machine's own authorities, and Node takes 0.1 s to read them in each process.
const offline = { ...common, env: { NODE_EXTRA_CA_CERTS: '' } };

// Node loads graphql's CommonJS build for our dependencies, and two copies cannot share a schema.
const resolve = { alias: [BUILT, { find: /^graphql$/, replacement: 'graphql/index.js' }] };

export default defineConfig({
  test: {
    // Tests often wait for a server or the disk, so one worker more than cores keeps them busy.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    projects: [
      {
        resolve,
        test: {
          ...offline,
          name: 'core',
          include: ['test/**/*.test.ts'],
          exclude: OUTSIDE_CORE,
        },
      },
      {
        resolve,
        test: {
          ...offline,
          name: 'mongodb',
          testTimeout: 300_000,
          include: ['test/mongodb/*.test.ts', ...OVER_STORES],
          exclude: SEPARATE.map((name) => `test/${name}/**`),
          globalSetup: ['test/support/mongodb-setup.ts'],
        },
      },
      ...SEPARATE.map((name) => ({
        resolve,
        test: {
          ...(name === 'package' ? common : offline),
          name,
          include: [`test/${name}/**/*.test.ts`],
        },
      })),
    ],
  },
});
