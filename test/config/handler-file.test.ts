import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readHandlerFile } from '../../config/handler-file.js';
import { load, loadIni, mistake } from './support.js';

test.each([
  ['oai-pmh-repo-name = Our archive', 'Our archive'],
  ['oai-pmh-repo-name=Our archive', 'Our archive'],
  ['oai-pmh-repo-name: Our archive', 'Our archive'],
  ['oai-pmh-repo-name\tOur archive', 'Our archive'],
  ['  --oai-pmh-repo-name Our archive  ', 'Our archive'],
  ['OAI-PMH-Repo-Name = Our archive', 'Our archive'],
  ['oai-pmh-repo-name = "Our # archive" # a comment', 'Our # archive'],
  ["oai-pmh-repo-name = 'Our archive'", 'Our archive'],
  ['oai-pmh-repo-name = "Our" archive', '"Our" archive'],
  ['oai-pmh-repo-name = Our archive ; a comment', 'Our archive'],
  ['oai-pmh-repo-name = C#;a=b: c', 'C#;a=b: c'],
  ['oai-pmh-repo-name =', ''],
  ['---\n[oai]\n\n# one\n; two\noai-pmh-repo-name a\noai-pmh-repo-name b', 'b'],
])('%j names the repository %j', async (text, name) => {
  expect((await loadIni(text)).options.oaiPmhRepoName).toBe(name);
});

test.each([
  ['', true],
  [' # a comment', true],
  [' = true', true],
  [': YES', true],
  [' = False', false],
  [' no', false],
])('a switch followed by %j is %s', async (rest, expected) => {
  const { options } = await loadIni(`oai-pmh-respond-with-requested-url${rest}`);
  expect(options.oaiPmhRespondWithRequestedUrl).toBe(expected);
});

test('a list is in brackets, and a path starts from the working directory', async () => {
  const text = 'oai-pmh-admin-email = [a@example.org, b@example.org]\noai-set-source-path = s.yaml';
  const { options, cwd } = await load({ 'etc/oai.ini': text }, { CDCAGG_CONFIG: 'etc/oai.ini' });
  expect(options.oaiPmhAdminEmail).toEqual(['a@example.org', 'b@example.org']);
  expect(options.oaiSetSourcesPath).toBe(`${cwd}/s.yaml`);
});

test('the file is read only when it is named', async () => {
  expect((await load({ 'cdcagg_oai.ini': 'port = 1' })).options.port).toBe(6003);
});

const TEXT = 'port = 1\noai-pmh-repo-name = Ä – €\n';
test.each([
  ['with a byte-order mark', `\uFEFF${TEXT}`],
  ['with CRLF', TEXT.replaceAll('\n', '\r\n')],
  ['with CR', TEXT.replaceAll('\n', '\r')],
  ['as UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['as big-endian UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16()],
  ['as Windows-1252', Buffer.from(TEXT.replace('–', '\x96').replace('€', '\x80'), 'latin1')],
])('a file saved %s reads the same', async (_, bytes) => {
  expect((await loadIni(bytes)).options).toMatchObject({ port: 1, oaiPmhRepoName: 'Ä – €' });
});

test.each([
  [
    '\noai_pmh_base_url = x',
    'oai.ini:2: unknown key "oai_pmh_base_url". Did you mean oai-pmh-base-url?',
  ],
  ['port', 'oai.ini:1: port: needs a value'],
  ['port = eighty', 'oai.ini:1: port: expected a whole number from 0 to 65535, got "eighty"'],
  ['= 80', 'oai.ini:1: expected a line such as "key = value"'],
  ['accept-deletions', 'oai.ini:1: accept-deletions cannot be set in a file, only by a flag'],
  ['sources:', 'oai.ini:1: sources can be set only in a file whose name ends in .yaml'],
])('%j is refused with its line', async (text, message) => {
  await expect(loadIni(text)).rejects.toMatchObject(mistake(message));
});

test.each([
  [{}, 'there is no such file'],
  [{ 'oai.ini/inside': '' }, 'it is a folder'],
  [{ 'oai.ini': 'SQLite format 3\0' }, 'it is not text'],
  [{ 'oai.ini': Buffer.alloc(5 * 2 ** 20, '#') }, 'it is larger than 4 MB'],
])('a file that cannot be read is refused (%#)', async (files, cause) => {
  await expect(load(files, { SHEAF_CONFIG: 'oai.ini' })).rejects.toMatchObject(
    mistake(`oai.ini: cannot read the configuration: ${cause}`),
  );
});

test('any value in quotes comes back as it was', () => {
  const separators = fc.constantFrom('=', ' = ', ': ', ' ', '\t');
  fc.assert(
    fc.property(
      fc.string().filter((text) => !text.includes('"')),
      separators,
      (value, separator) => {
        const layer = readHandlerFile(`oai-pmh-repo-name${separator}"${value}" ; why`, 'f', '/');
        expect(layer.get('oaiPmhRepoName').texts).toEqual([value]);
      },
    ),
  );
});
