import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** Suites that need more than this repository, each in `test/<name>/` with a script of its own. */
const SEPARATE = ['corpus', 'clients', 'browser', 'package', 'examples'];

const OUTSIDE_CORE = [...SEPARATE, 'mongodb'].map((name) => `test/${name}/**`);

/** Tests that have a row for each store. `npm run test:mongodb` picks MongoDB's rows by their names. */
const OVER_STORES = readdirSync(`${import.meta.dirname}/test`, { recursive: true })
  .map((path) => `test/${path}`)
  .filter((path) => path.endsWith('.test.ts'))
  .filter((path) => /STORES\b/.test(readFileSync(`${import.meta.dirname}/${path}`, 'utf8')));

const common = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  setupFiles: ['test/support/setup.ts'],
  // A new process for each file would spend more time loading modules than most files spend testing.
  isolate: false,
};

// Node loads graphql's CommonJS build for our dependencies, and two copies cannot share a schema.
const resolve = { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] };

export default defineConfig({
  test: {
    // Tests often wait for a server or the disk, so one worker more than cores keeps them busy.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    projects: [
      {
        resolve,
        test: {
          ...common,
          name: 'core',
          include: ['test/**/*.test.ts'],
          exclude: OUTSIDE_CORE,
        },
      },
      {
        resolve,
        test: {
          ...common,
          name: 'mongodb',
          testTimeout: 300_000,
          include: ['test/mongodb/*.test.ts', ...OVER_STORES],
          exclude: SEPARATE.map((name) => `test/${name}/**`),
          globalSetup: ['test/support/mongodb-setup.ts'],
        },
      },
      ...SEPARATE.map((name) => ({
        resolve,
        test: { ...common, name, include: [`test/${name}/**/*.test.ts`] },
      })),
    ],
  },
});
