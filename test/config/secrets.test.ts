import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keepSecret, redact } from '../../telemetry/secrets.js';
import { runSheaf, tempFolder } from '../support/sheaf.js';

test.each([
  ['at http://u:pw@h.example.org/v0 failed', 'at http://u:***@h.example.org/v0 failed'],
  ['mongodb://u:p@ss/w#rd@h:1,g:2/db', 'mongodb://u:***@h:1,g:2/db'],
  ['http://u:1234@h', 'http://u:***@h'],
  ['https://h/oai?apiKey=abc&verb=Identify', 'https://h/oai?apiKey=***&verb=Identify'],
])('%s is shown as %s', (text, shown) => expect(redact(text)).toBe(shown));

test.each([
  'http://localhost:6003/v0/oai?identifier=a@example.org',
  'http://[::1]:6003/a@b',
  '/v0/oai?verb=ListRecords&resumptionToken=abc',
  '{"url":"http://localhost:6001","email":"a@example.org"}',
])('%s holds no secret and is left alone', (text) => expect(redact(text)).toBe(text));

test('a known secret is hidden inside JSON too', () => {
  keepSecret('quo"ted-token');
  expect(redact(JSON.stringify({ error: 'sent quo"ted-token' }))).toBe('{"error":"sent ***"}');
});

test('a log line stays JSON whatever is hidden in it', () => {
  const pieces = fc.constantFrom(
    'http://',
    'u',
    ':',
    '@',
    '"',
    '\\',
    '\n',
    '?key=',
    '&',
    ' ',
    '1',
    '/',
  );
  const text = fc.array(pieces, { size: 'medium' }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, text, (a, b) => {
      expect(Object.keys(JSON.parse(redact(JSON.stringify({ a, b }))))).toEqual(['a', 'b']);
    }),
    { numRuns: 2000 },
  );
});

test('--print-configuration shows no password and no token', async () => {
  const cwd = tempFolder({
    'sheaf.yaml': 'sources: { a: { url: "https://me:hunter1@a.example.org" } }',
  });
  const env = { CDCAGG_DS_URL: 'http://me:hun"ter2@db.example.org/v0', SHEAF_ADMIN_TOKEN: 'ter3' };
  const { stdout, stderr } = await runSheaf(['--print-configuration'], { cwd, env });
  expect(stdout).toContain('document-store-url: "http://me:***@db.example.org/v0" # CDCAGG_DS_URL');
  expect(stdout).toContain('admin-token: "***"');
  expect(stdout + stderr).not.toMatch(/ter\d/);
});

test.each([
  [['--document-store-url', 'me:hunter2@db.example.org/v0']],
  [['--document-store-url', 'http://me:my hunter2@db.example.org/v0']],
  [['--oai-pmh-base-url', 'https://me:hunter2@example.org/oai']],
  [['--admin-token=hunter2']],
  [['--admin-token', 'hunter2']],
  [['serve', 'http://me:hunter2@db.example.org/v0']],
  [['http://me:hunter2@db.example.org/v0']],
])('the refusal of %j does not repeat the secret', async (args) => {
  const { status, stderr } = await runSheaf([...args, '--print-configuration']);
  expect(status).toBe(2);
  expect(stderr).toMatch(/^sheaf: .+\n$/);
  expect(stderr).not.toContain('hunter2');
});
