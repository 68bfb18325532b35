// Loads the example collection into a store of its own and serves it. Arguments go to `serve`.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import './set-up.js';

const root = resolve(import.meta.dirname, '..');
const main = resolve(root, 'dist/cli/main.js');
const file = resolve(root, 'examples/collection/sheaf.yaml');
const store = resolve(root, '.example/sheaf.db');
const settings = ['--config', file, '--store', store];

// Imported only now, because a fresh clone has neither dependencies nor a build before this.
const { readSheafFile } = await import('../dist/config/sheaf-file.js');
const { readText } = await import('../dist/config/read-text.js');

mkdirSync(dirname(store), { recursive: true });
for (const [name, { paths }] of readSheafFile(await readText(file), file).sources) {
  const command = [main, 'import', ...paths, '--source', name, ...settings];
  const { status } = spawnSync(process.execPath, command, { stdio: ['ignore', 2, 2] });
  // 3 is a run that quarantined something, as the museum's export does on purpose.
  if (status !== 0 && status !== 3) process.exit(status ?? 1);
}

// Without a token, a newcomer would never see the curator's screens.
if (process.env.SHEAF_ADMIN_TOKEN === undefined) {
  process.env.SHEAF_ADMIN_TOKEN = randomBytes(16).toString('hex');
  console.log(`To curate in the console, enter this admin token: ${process.env.SHEAF_ADMIN_TOKEN}`);
}

// In this process, so that a signal sent to npm reaches the server.
process.argv.splice(2, 0, 'serve', ...settings);
await import('../dist/cli/main.js');
