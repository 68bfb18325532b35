import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import iconv from 'iconv-lite';
import { pino } from 'pino';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openSets } from '../../sets/open-sets.js';
import { tempFolder } from '../support/sheaf.js';

const NOTHING = { by: 'identifiers', ids: [] };
const NO_VALUES = { languages: [], baseUrls: [], sources: [] };
const A = 'https://a.example.org/oai';
const B = 'https://b.example.org/oai';

const entry = (url, source, setname = source) =>
  `- url: ${url}\n  source: ${source}\n  setname: ${setname}\n`;
const top = (nodes, spec = 'theme') => `spec: ${spec}\nname: Themes\nnodes:\n${nodes}`;
const node = (spec, ids = 'x') =>
  `- spec: ${spec}\n  name: About ${spec}\n  identifiers: [${ids}]\n`;
const header = (fields) => ({ id: 'x', languages: [], openaire: false, ...fields });

/** `sources.yaml` and `main.yaml` are the two set files, where they are given. */
async function open(files, options = {}) {
  const folder = tempFolder(files);
  const path = (name) => join(folder, name);
  const logs = [];
  const write = (line) => logs.push(JSON.parse(line).msg.replaceAll(`${folder}/`, ''));
  const sets = await openSets({
    sourcesPath: 'sources.yaml' in files ? path('sources.yaml') : undefined,
    configurablePath: 'main.yaml' in files ? path('main.yaml') : undefined,
    logger: pino({ level: 'warn' }, { write }),
    ...options,
  }).catch((error) => {
    throw Object.assign(error, { message: error.message.replaceAll(`${folder}/`, '') });
  });
  onTestFinished(() => sets.close());
  return {
    sets,
    logs,
    path,
    specs: (values?) => sets.list({ ...NO_VALUES, ...values }).map((set) => set.spec),
    select: (spec, values?) => sets.select(spec, async () => ({ ...NO_VALUES, ...values })),
  };
}

describe('with no files', () => {
  it('skips a language code that cannot be in a setSpec', async () => {
    const { specs } = await open({});
    expect(specs({ languages: ['sv', 'en US', 'de'] })).toEqual([
      'language',
      'language:de',
      'language:sv',
      'openaire_data',
    ]);
  });

  it.each(['plain', 'Musée d’Art', 'a:b', '~41', '100%', '🏛'])(
    'makes a set of the source %s',
    async (source) => {
      const { sets, specs, select } = await open({});
      const [spec] = sets.specsOf(header({ source }));
      expect(specs({ sources: [source] }).slice(2)).toEqual(['source', spec]);
      expect(sets.define(spec)).toEqual({ spec, name: source });
      const selection = { by: 'origin', baseUrls: [], sources: [source] };
      expect(await select(spec)).toEqual(selection);
      expect(await select('source', { sources: [source] })).toEqual(selection);
    },
  );

  it.each(['source', 'source:~41', 'source:~FF', 'openaire_data:x', 'language:en:x', 'lang'])(
    'selects nothing for %s',
    async (spec) => {
      expect(await (await open({})).select(spec)).toEqual(NOTHING);
    },
  );
});

describe('a sources file', () => {
  it('merges the URLs of one source, and lets the first entry for a URL win', async () => {
    const file = entry(A, 'one', 'First') + entry(B, 'one', 'Second') + entry(A, 'two');
    const { sets, select, logs } = await open({ 'sources.yaml': file });
    expect(sets.list({ ...NO_VALUES, baseUrls: [A, B] }).slice(3)).toEqual([
      { spec: 'source:one', name: 'First' },
    ]);
    expect((await select('source:one')).baseUrls).toEqual([A, B]);
    // It gets no records by URL or by name, only those in the kept sets of a source so called.
    expect(await select('source:two')).toEqual({
      by: 'origin',
      baseUrls: [],
      sources: [],
      partnerSets: [{ source: 'two', spec: '' }],
    });
    expect(sets.sourceNameOf(A)).toBe('one');
    expect(logs).toEqual([`sources.yaml:7: "${A}" is repeated, and the first entry wins`]);
  });

  it("takes a source's name for a URL, except over a DocStore", async () => {
    const files = { 'sources.yaml': entry('town museum', 'museum') };
    const named = header({ source: 'town museum', baseUrl: A });
    const ours = await open(files);
    expect(ours.sets.specsOf(named)).toEqual(['source:museum']);
    expect(ours.specs({ sources: ['town museum'] })).toContain('source:museum');
    expect((await ours.select('source')).sources).toEqual(['town museum']);
    const docStore = await open(files, { namedSources: false });
    expect(docStore.sets.specsOf(named)).toEqual([]);
    expect((await docStore.select('source')).sources).toEqual([]);
  });

  it('warns once about an entry that matches nothing', async () => {
    const { specs, logs } = await open({
      'sources.yaml': entry(A, 'a') + entry('b.example.org', 'b'),
    });
    for (let n = 0; n < 2; n++)
      expect(specs({ baseUrls: [A, B] }).slice(2)).toEqual(['source', 'source:a']);
    expect(logs).toEqual([
      expect.stringMatching(/^sources.yaml:4: "b.example.org" matches no record/),
    ]);
  });

  it.each(['', '# Nothing yet\n', '---\n', '[]'])(
    'is an empty list when it holds %j',
    async (text) => {
      const { specs, select } = await open({ 'sources.yaml': text });
      expect(specs({ sources: ['ours'] })).toEqual(['language', 'openaire_data', 'source']);
      expect(await select('source')).toEqual(NOTHING);
    },
  );

  const NAME = 'Musée “d’Art” €';
  const text = entry(A, 'a', NAME);
  it.each([
    ['a byte-order mark', `\uFEFF${text}`],
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['CR', text.replaceAll('\n', '\r')],
    ['UTF-16 with a mark', iconv.encode(text, 'utf-16le', { addBOM: true })],
    ['big-endian UTF-16 without one', iconv.encode(text, 'utf-16be')],
    ['UTF-32', iconv.encode(text, 'utf-32le', { addBOM: true })],
    ['Windows-1252', iconv.encode(text, 'windows-1252')],
    ['a YAML 1.1 directive and a null description', `%YAML 1.1\n---\n${text}  description: ~\n`],
    ['a merge key', `- <<: {url: '${A}', source: a}\n  setname: ${NAME}\n  description:\n`],
  ])('is read the same with %s', async (_form, bytes) => {
    const { sets } = await open({ 'sources.yaml': bytes });
    expect(sets.list({ ...NO_VALUES, baseUrls: [A] }).at(-1)).toEqual({
      spec: 'source:a',
      name: NAME,
    });
  });
});

describe('a configurable file', () => {
  it('reads every scalar as text', async () => {
    const { select } = await open({
      'main.yaml': top(node('no', '0123, 1e3, yes, 2024-01-01, 0123'), '1.10'),
    });
    expect(await select('1.10:no')).toEqual({
      by: 'identifiers',
      ids: ['0123', '1e3', '2024-01-01', 'yes'],
    });
  });

  it('finds external files from the working directory, and from its own folder', async () => {
    const far = relative(
      '.',
      join(tempFolder({ 'far.yaml': node('a') + node('b', 'y') }), 'far.yaml'),
    );
    const { sets, select } = await open({
      'main.yaml': top(`- path: ${far}\n- path: near.yaml\n  spec: ignored\n`),
      'near.yaml': 'spec: c\nname: C\nidentifiers: [x]',
    });
    expect(sets.specsOf(header({}))).toEqual(['theme:a', 'theme:c']);
    expect((await select('theme')).ids).toEqual(['x', 'y']);
  });

  it('warns about an identifier with a namespace', async () => {
    const { logs } = await open({ 'main.yaml': top(node('a', '"oai:example.org:x"')) });
    expect(logs).toEqual([
      expect.stringMatching(/^main.yaml:4: "oai:example.org:x" will not match/),
    ]);
  });
});

it.each([
  [{ 'sources.yaml': 'url: a' }, 'sources.yaml:1: the file must be a list of entries'],
  [
    { 'sources.yaml': `${entry(A, 'a')}- url: b\n  source: b\n` },
    'sources.yaml:4: "setname" is missing',
  ],
  [
    { 'sources.yaml': `${entry(A, 'a')}- text\n` },
    'sources.yaml:4: item 2 of the list must have the keys',
  ],
  [
    { 'sources.yaml': entry(A, 'a b') },
    'sources.yaml:2: "source" is "a b", but a setSpec may have only',
  ],
  [
    { 'sources.yaml': `${entry(A, 'a')}  url: b\n` },
    'sources.yaml:4: not valid YAML: Map keys must be unique',
  ],
  [{ 'sources.yaml': '- url: a\n\tsource: b' }, 'sources.yaml:2: not valid YAML'],
  [{ 'main.yaml': '' }, 'main.yaml:1: the file must have the keys "spec", "name" and "nodes"'],
  [{ 'main.yaml': top('  []') }, 'main.yaml:4: "nodes" is empty'],
  [{ 'main.yaml': top(node('a'), 'language') }, 'main.yaml:1: "spec" names a built-in set'],
  [{ 'main.yaml': top(node('a:b')) }, 'main.yaml:4: "spec" is "a:b", but'],
  [{ 'main.yaml': top(node('a', '')) }, 'main.yaml:6: "identifiers" is empty'],
  [{ 'main.yaml': top(node('a', 'x, [y]')) }, 'main.yaml:6: item 2 of the list must be text'],
  [
    { 'main.yaml': top('- path: gone.yaml') },
    'main.yaml:4: cannot read the set file gone.yaml: there is no such file',
  ],
  [{ 'main.yaml': top('- path: .') }, 'it is not a file'],
  [
    { 'main.yaml': top('- path: b.yaml'), 'b.yaml': 'path: main.yaml' },
    'b.yaml:1: "path" is allowed only in the main file',
  ],
  [
    { 'main.yaml': top(`${node('a')}- path: b.yaml`), 'b.yaml': node('a') },
    'b.yaml:1: the spec "a" is already used at main.yaml:4',
  ],
])('refuses %j', async (files, message) => {
  await expect(open(files)).rejects.toMatchObject({
    code: 'BAD_INPUT',
    message: expect.stringContaining(message),
  });
});

describe('an edit', () => {
  it('reaches headers by itself, also when the file is replaced', async () => {
    const { sets, path } = await open({
      'sources.yaml': entry(A, 'old'),
      'new.yaml': entry(A, 'new'),
    });
    renameSync(path('new.yaml'), path('sources.yaml'));
    await expect
      .poll(() => sets.specsOf(header({ baseUrl: A })), { timeout: 30_000 })
      .toEqual(['source:new']);
  });

  it('that is bad is logged once, and the last good version stays until the next', async () => {
    const { specs, path, logs } = await open({
      'main.yaml': top('- path: b.yaml'),
      'b.yaml': node('a'),
    });
    writeFileSync(path('b.yaml'), node('not legal'));
    for (let n = 0; n < 2; n++) expect(specs().at(-1)).toBe('theme:a');
    expect(logs).toEqual([
      expect.stringMatching(/^b.yaml:1: .* The last good version stays in use/),
    ]);
    rmSync(path('b.yaml'));
    expect(specs().at(-1)).toBe('theme:a');
    writeFileSync(path('b.yaml'), node('b'));
    expect(specs().at(-1)).toBe('theme:b');
  });
});
