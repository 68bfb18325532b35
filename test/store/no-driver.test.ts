import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, runSheaf, tempFolder } from '../support/sheaf.js';

test.each([
  ['was never built', 'MODULE_NOT_FOUND', 'Cannot find module'],
  ['was built for another Node', 'ERR_DLOPEN_FAILED', 'using NODE_MODULE_VERSION 1'],
])('says in one line what to do when SQLite %s', async (_, code, message) => {
  const cwd = tempFolder({
    'fail.cjs': `process.dlopen = () => {
      throw Object.assign(new Error('${message}'), { code: '${code}' });
    };`,
  });
  const { status, stderr } = await runSheaf(
    ['import', join(ROOT, 'examples/collection/library'), '--source', 'library'],
    { cwd, env: { NODE_OPTIONS: '--require ./fail.cjs' } },
  );
  expect(status).toBe(1);
  expect(stderr).toMatch(/^sheaf: SQLite is not built for Node v.*install Sheaf again.*\n$/);
});
