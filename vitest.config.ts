import { defineConfig } from 'vitest/config';

/** Suites that need more than this repository, each in `test/<name>/` with a script of its own. */
const SEPARATE = ['corpus', 'clients', 'browser', 'package', 'examples'];

const common = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  setupFiles: ['test/support/setup.ts'],
};

// Node loads graphql's CommonJS build for our dependencies, and two copies cannot share a schema.
const resolve = { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] };

export default defineConfig({
  test: {
    projects: [
      {
        resolve,
        test: {
          ...common,
          name: 'core',
          include: ['test/**/*.test.ts'],
          exclude: SEPARATE.map((name) => `test/${name}/**`),
        },
      },
      ...SEPARATE.map((name) => ({
        resolve,
        test: { ...common, name, include: [`test/${name}/**/*.test.ts`] },
      })),
    ],
  },
});
