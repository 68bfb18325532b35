import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';
import { layers } from './scripts/eslint-layers.js';

/** The folders that each folder may import. A subfolder's row stands in for its parent's. */
const BELOW_SERVER = {
  model: [],
  text: [],
  xml: ['text'],
  telemetry: [],
  // The export's options take their choices from search/.
  config: ['model', 'search', 'text', 'telemetry'],
  sets: ['model', 'text', 'telemetry'],
  search: ['model'],
  formats: ['model', 'xml'],
  store: ['model', 'search', 'telemetry'],
  'store/docstore': ['model', 'search', 'telemetry', 'formats'],
  publishing: ['model', 'search', 'formats', 'store', 'telemetry'],
  ingest: ['model', 'text', 'xml', 'formats', 'store', 'publishing', 'telemetry'],
  curation: ['model', 'text', 'xml', 'formats', 'store', 'publishing', 'ingest', 'telemetry'],
  reports: ['model', 'search', 'formats', 'store', 'telemetry'],
  loaders: ['model', 'xml', 'search', 'formats', 'sets', 'store', 'telemetry'],
  schema: ['model', 'search'],
  resolvers: ['model', 'search', 'schema', 'loaders'],
  'resolvers/admin': ['model', 'search', 'schema', 'loaders', 'curation', 'reports'],
  facade: ['xml'],
};
const LOWER = Object.keys(BELOW_SERVER).filter((folder) => !folder.includes('/'));
const MAY_IMPORT = {
  ...BELOW_SERVER,
  server: LOWER,
  app: [...LOWER, 'server'],
  // The flags are the rows of the table of options, and the command line sets up the log.
  cli: ['app', 'config', 'telemetry'],
  web: [],
};
const MAY_IMPORT_TYPES = { 'resolvers/admin': ['ingest'], cli: [...LOWER, 'server'] };

export default defineConfig(
  { ignores: ['dist/', '.cache/', '.example/', 'web/api/operations.generated.ts'] },
  js.configs.recommended,
  {
    files: ['**/*.{js,mjs}'],
    languageOptions: {
      globals: { process: 'readonly', console: 'readonly', URL: 'readonly', fetch: 'readonly' },
    },
  },
  { files: ['**/*.{ts,tsx}'], extends: [typescript.configs.recommended] },
  {
    files: Object.keys(MAY_IMPORT).map((folder) => `${folder}/**/*.{ts,tsx}`),
    ignores: ['**/*.generated.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { sheaf: { rules: { layers } } },
    rules: {
      'sheaf/layers': ['error', { values: MAY_IMPORT, types: MAY_IMPORT_TYPES }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      // SQLite is synchronous behind an asynchronous interface, and its errors must be rejections.
      '@typescript-eslint/require-await': 'off',
    },
  },
);
