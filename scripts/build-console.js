// Bundles web/ into one script and one stylesheet, which server/console/ puts into one page.
import { resolve } from 'node:path';
import { build } from 'esbuild';

await build({
  absWorkingDir: resolve(import.meta.dirname, '..'),
  entryPoints: ['web/main.tsx', 'web/styles/main.css'],
  outdir: 'dist/web',
  entryNames: '[name]',
  bundle: true,
  minify: true,
  target: ['chrome111', 'firefox115', 'safari16.4'],
  logLevel: 'warning',
});
