// Bundles our own modules for each program that runs as a process or a thread of its own. Node takes
// a millisecond to load a module, and an import needs over four hundred of ours, so this halves a
// command's start. The library keeps the separate modules that tsc wrote.
import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';

const root = resolve(import.meta.dirname, '..');

const { imports, dependencies } = JSON.parse(readFileSync(resolve(root, 'package.json'), 'utf8'));
// The code finds each program by its name in `imports`, wherever the bundler has put that code.
const programs = Object.values(imports).filter((path) => path.endsWith('.js'));

// These are bundled too. They are 200 small files, which took a quarter of a harvest's start. Never
// add one whose classes another package must recognise, such as graphql. Only what is used of zod is
// kept, provided that it is imported with `import * as z`.
const BUNDLED_PACKAGES = [
  '@exodus/bytes',
  'encoding-sniffer',
  'got',
  'http-proxy-agent',
  'https-proxy-agent',
  'pino',
  'xmlchars',
  'zod',
];

rmSync(resolve(root, 'dist/chunks'), { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: programs.map((path) => path.replace(/^\.\/dist\/(.*)\.js$/, '$1.ts')),
  outbase: '.',
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  external: Object.keys(dependencies).filter((name) => !BUNDLED_PACKAGES.includes(name)),
  // Bundled CommonJS asks for Node's own modules with `require`.
  banner: {
    js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);",
  },
  format: 'esm',
  platform: 'node',
  target: 'node20',
  sourcemap: true,
  sourcesContent: false,
  logLevel: 'warning',
});

// `npm link` or a direct call needs the command to be executable.
chmodSync(resolve(root, 'dist/cli/main.js'), 0o755);
