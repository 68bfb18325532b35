import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { cleanEnvironment, ROOT, runSheaf, startSheaf, tempFolder } from '../support/sheaf.js';
import { followTutorial } from '../support/tutorial.js';

/** Installing from git fetches every development package, and builds. */
const INSTALL_MS = 30 * 60_000;

// `npm run` hands down variables that would point the inner npm at this checkout.
const env = Object.fromEntries(
  Object.entries(cleanEnvironment()).filter(
    ([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name),
  ),
);

const run = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;

// better-sqlite3 looks in this folder for a prebuilt SQLite. Without one, each install would
// download or compile what this checkout has already.
beforeAll(async () => {
  const installed = join(ROOT, 'node_modules/better-sqlite3');
  const { version } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  const { versions, platform, arch } = process;
  const folder = tempFolder();
  const name = `better-sqlite3-v${version}-node-v${versions.modules}-${platform}-${arch}.tar.gz`;
  await run(installed, 'tar', '-czf', join(folder, name), 'build/Release/better_sqlite3.node');
  env.npm_config_better_sqlite3_local_prebuilds = folder;
});

/** The working tree as a repository of its own, so that uncommitted changes are tried too. */
async function repository() {
  const folder = tempFolder();
  const files = await run(
    ROOT,
    'git',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  );
  for (const file of files.split('\0').filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(folder, file));
  }
  await run(folder, 'git', 'init', '--quiet');
  await run(folder, 'git', 'add', '.');
  await run(
    folder,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.org',
    'commit',
    '-qm',
    'All',
  );
  return `git+${pathToFileURL(folder)}`;
}

async function tarball() {
  const folder = tempFolder();
  await run(ROOT, 'npm', 'pack', '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0]);
}

/** The files that the pages in this folder link to, and that are not there. */
function brokenLinks(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) =>
      [...readFileSync(join(folder, page), 'utf8').matchAll(/\]\(([^):#]+)[)#]/g)].map(([, link]) =>
        join(folder, page, '..', link),
      ),
    )
    .filter((file) => !existsSync(file));
}

const PROGRAM = `import { harvest, startServer, type Harvested } from 'sheaf-gateway';

const server = await startServer({ port: 0, loglevel: 'silent' });
const items: Harvested[] = [];
for await (const item of harvest(server.oaiUrl, { prefix: 'oai_dc' })) items.push(item);
await server.close();
console.log(items.length);
`;

describe.concurrent.each([
  ['a tarball', tarball],
  ['a git URL', repository],
])('installed from %s', (_name, make) => {
  it(
    'runs the tutorial, imports, serves, harvests and can be used as a typed library',
    { timeout: INSTALL_MS },
    async () => {
      const cwd = tempFolder({
        'package.json': '{ "type": "module", "allowScripts": { "better-sqlite3": true } }',
      });
      await run(cwd, 'npm', 'install', await make());
      const options = { cwd, main: join(cwd, 'node_modules/.bin/sheaf') };
      expect(await run(cwd, options.main, 'init')).toContain('sheaf.yaml');

      const installed = join(cwd, 'node_modules/sheaf-gateway');
      expect(brokenLinks(join(installed, 'docs'))).toEqual([]);
      await followTutorial(installed, runSheaf, { main: options.main });

      const studies = join(installed, 'examples/collection/data-archive');
      const { created } = JSON.parse(
        (await runSheaf(['import', studies, '--source', 'archive', '--json'], options)).stdout,
      );
      expect(created).toBeGreaterThan(0);

      const token = 'a-token-for-this-test-only';
      const server = await startSheaf([], { ...options, env: { SHEAF_ADMIN_TOKEN: token } });
      const search = await server.graphql(
        '{ records(filter: { text: "10.5072" }) { totalCount } }',
      );
      expect(search.data.records.totalCount).toBeGreaterThan(0);
      const admin = await server.graphql(
        '{ admin { sources { name } } }',
        {},
        { authorization: `Bearer ${token}` },
      );
      expect(admin.data.admin.sources).toContainEqual({ name: 'archive' });
      for (const page of [`${server.url}/`, `${server.url}/graphql`]) {
        const html = await (await fetch(page, { headers: { accept: 'text/html' } })).text();
        expect(html).toContain('<script');
        for (const [, asset] of html.matchAll(
          /^(?:[^\n]{0,2000}?)<(?:script|link)[^<>]* (?:src|href)="(?!data:)([^"]+)"/gm,
        )) {
          expect(new URL(asset, page).origin).toBe(server.url);
          expect((await fetch(new URL(asset, page))).status).toBe(200);
        }
      }

      const command = [
        'harvest',
        server.oaiUrl,
        '--source',
        'copy',
        '--prefix',
        'oai_ddi25',
        '--store',
        'other.db',
        '--json',
      ];
      expect(JSON.parse((await runSheaf(command, options)).stdout)).toMatchObject({
        status: 'complete',
        created,
      });

      writeFileSync(join(cwd, 'program.ts'), PROGRAM);
      const types = ['--types', 'node', '--typeRoots', join(ROOT, 'node_modules/@types')];
      const tsc = [
        join(ROOT, 'node_modules/typescript/bin/tsc'),
        '--strict',
        '--skipLibCheck',
        ...types,
      ];
      await run(
        cwd,
        process.execPath,
        ...tsc,
        '--module',
        'nodenext',
        '--target',
        'es2023',
        'program.ts',
      );
      expect(await run(cwd, process.execPath, 'program.js')).toBe(`${created}\n`);
    },
  );
});
