import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

/** Which folders each folder may import. `server` and `cli` may import all that stand before them. */
const MAY_IMPORT = {
  model: [],
  text: [],
  xml: ['text'],
  telemetry: [],
  config: ['model', 'text', 'telemetry'],
  sets: ['model', 'text', 'telemetry'],
  formats: ['model', 'xml'],
  store: ['model', 'formats', 'telemetry'],
  ingest: ['model', 'text', 'xml', 'formats', 'store', 'telemetry'],
  loaders: ['model', 'sets', 'store', 'telemetry'],
  schema: ['model'],
  resolvers: ['model', 'schema', 'loaders'],
  facade: ['xml'],
  web: [],
};
const LOWER = Object.keys(MAY_IMPORT).filter((folder) => folder !== 'web');
const FOLDERS = [...LOWER, 'web', 'server', 'cli', 'library', 'test', 'bench'];

function layer(folder, allowed, files = `${folder}/**`) {
  const forbidden = FOLDERS.filter((other) => other !== folder && !allowed.includes(other));
  const regex = `^(\\.\\./)+(${forbidden.join('|')})/`;
  const message = `${folder}/ may import only: ${allowed.join(', ') || 'nothing'}.`;
  const dynamic = `ImportExpression[source.value=/${regex.replaceAll('/', '\\u002F')}/]`;
  return {
    files: [files],
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ regex, message }] }],
      'no-restricted-syntax': ['error', { selector: dynamic, message }],
    },
  };
}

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
    files: [...LOWER, 'server', 'cli', 'library', 'web'].map((folder) => `${folder}/**/*.{ts,tsx}`),
    ignores: ['**/*.generated.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      // SQLite is synchronous behind an asynchronous interface, and its errors must be rejections.
      '@typescript-eslint/require-await': 'off',
    },
  },
  ...Object.entries(MAY_IMPORT).map(([folder, allowed]) => layer(folder, allowed)),
  layer('resolvers', [...MAY_IMPORT.resolvers, 'ingest'], 'resolvers/admin/**'),
  layer('server', LOWER),
  layer('cli', [...LOWER, 'server']),
  layer('library', [...LOWER, 'server', 'cli']),
);
