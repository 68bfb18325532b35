import { expect, test } from 'vitest';
import { BACKSLASH_ADVICE } from '../../config/yaml-errors.js';
import { declaredSettings } from '../../config/configuration.js';
import { load, loadYaml, mistake } from './support.js';

const BY = 'http://creativecommons.org/licenses/by/4.0/';
const IN_COPYRIGHT = 'http://rightsstatements.org/vocab/InC/1.0/';
const source = (line) => `sources:\n  a:\n    url: https://a.example.org/oai\n    ${line}`;

test("a source gets every setting, with statements in canonical form and paths from the file's folder", async () => {
  const text = `
store: data/sheaf.db
sources:
  Åbo Museum:
    url: https://museum.example.org/oai
    paths: [exports, /srv/more.zip]
    prefix: lido
    set: 007
    every: 6h
    full-every: 2 weeks
    default-rights: https://rightsstatements.org/page/InC/1.0/?language=en
    require-rights: yes
    default-language: no
    recognise-dois: false
    rights:
      tiers: { "https://creativecommons.org/licenses/by/4.0": metadata-only }
      mappings: { "Free  to Use": http://creativecommons.org/licenses/by/4.0/deed.fi }
`;
  const { options, sources, cwd } = await load(
    { 'etc/site.yml': text, 'sheaf.yaml': 'port: 1' },
    { SHEAF_CONFIG: 'etc/site.yml' },
  );
  expect(options).toMatchObject({ store: `${cwd}/etc/data/sheaf.db`, port: 6003 });
  expect(Object.fromEntries(sources)).toStrictEqual({
    'Åbo Museum': {
      url: 'https://museum.example.org/oai',
      paths: [`${cwd}/etc/exports`, '/srv/more.zip'],
      prefix: 'lido',
      set: '007',
      every: 21_600,
      fullEvery: 1_209_600,
      defaultRights: IN_COPYRIGHT,
      requireRights: true,
      defaultLanguage: 'no',
      recogniseDois: false,
      tiers: { [BY]: 'METADATA_ONLY' },
      mappings: { 'free to use': BY },
    },
  });
});

test("a source's tiers and mappings are laid over the general ones", async () => {
  const configuration = await loadYaml(`
rights:
  tiers: { "${BY}": METADATA_ONLY, "${IN_COPYRIGHT}": OPEN }
  mappings: { Free: ${BY} }
sources:
  careful:
    rights:
      tiers: { "${IN_COPYRIGHT}": METADATA_ONLY }
      mappings: { FREE: ${IN_COPYRIGHT} }
`);
  expect(declaredSettings(configuration, 'careful')).toEqual({
    tiers: { [BY]: 'METADATA_ONLY', [IN_COPYRIGHT]: 'METADATA_ONLY' },
    mappings: { free: IN_COPYRIGHT },
  });
  expect(declaredSettings(configuration, 'undeclared')).toEqual({
    tiers: { [BY]: 'METADATA_ONLY', [IN_COPYRIGHT]: 'OPEN' },
    mappings: { free: BY },
  });
});

test("a source's patterns are added to the general ones, and it can turn addresses-in-text off", async () => {
  const configuration = await loadYaml(`
rights:
  addresses-in-text: true
  patterns: { '^Free\\S*': ${BY} }
sources:
  careful:
    rights:
      addresses-in-text: false
      patterns: { ©: ${IN_COPYRIGHT} }
`);
  const patterns = { '^Free\\S*': BY };
  expect(declaredSettings(configuration, 'other')).toEqual({ addressesInText: true, patterns });
  expect(declaredSettings(configuration, 'careful')).toEqual({
    addressesInText: false,
    patterns: { ...patterns, '©': IN_COPYRIGHT },
  });
});

test('sources can share settings through anchors and merges', async () => {
  const { sources } = await loadYaml(`
sources:
  a: &usual { url: https://a.example.org, prefix: oai_dc, every: 1d }
  b: { url: https://b.example.org, <<: *usual }
`);
  expect(sources.get('b')).toEqual({
    url: 'https://b.example.org',
    prefix: 'oai_dc',
    every: 86_400,
  });
});

test('no-break spaces, as copied from a web page, count as spaces', async () => {
  const { sources } = await loadYaml(source('every: 1h').replaceAll(' ', '\u00a0'));
  expect(sources.get('a')).toEqual({ url: 'https://a.example.org/oai', every: 3600 });
});

test.each(['', '# nothing yet', 'sources:\nrights:\n', '---\n'])(
  '%j sets nothing',
  async (text) => {
    expect(await loadYaml(text)).toMatchObject({
      origins: new Map(),
      sources: new Map(),
      rights: {},
    });
  },
);

test.each([
  ['90s', 90],
  ['15 Minutes', 900],
  ['1h30m', 5400],
  ['1h 30min', 5400],
  ['1.5D', 129_600],
])('the duration %s is %i seconds', async (text, seconds) => {
  expect((await loadYaml(source(`every: ${text}`))).sources.get('a').every).toBe(seconds);
});

test.each(['6', '0h', '1M', '1 month', '-1h', '1,5h', '06:00'])(
  'the duration %s is refused',
  async (text) => {
    await expect(loadYaml(source(`every: ${text}`))).rejects.toThrow(
      'sheaf.yaml:4: every: expected a duration with its unit',
    );
  },
);

test.each([
  ['\nprot: 80', '2: unknown key "prot". Did you mean port?'],
  ['admin-email: a@example.org', '1: unknown key "admin-email". Did you mean oai-pmh-admin-email?'],
  ['source:\n  a:', '1: source cannot be set in a file, only by a flag. Did you mean sources?'],
  ['oaiPmhRepoName: A', '1: unknown key "oaipmhreponame". Did you mean oai-pmh-repo-name?'],
  [source('require_rights: true'), '4: unknown key "require_rights". Did you mean require-rights?'],
  [source('recognize-dois: true'), '4: unknown key "recognize-dois". Did you mean recognise-dois?'],
  [
    'rights:\n  colour: red',
    '2: unknown key "colour". The keys here are tiers, mappings, patterns, addresses-in-text.',
  ],
  [
    `rights:\n  patterns:\n    "free (to use": ${BY}`,
    '3: expected a regular expression, with a backslash before each of ( ) [ ] * + ? that is meant as it stands, got "free (to use"',
  ],
  [
    'require-rights: true',
    '1: require-rights: this key belongs to one source: put it under sources, below the name',
  ],
  ['admin-token: hunter2', '1: admin-token cannot be set in a file, only by a variable'],
  ['port: 1\nport: 2', '2: not valid YAML: this key is given twice'],
  [
    'port:1\nhost: a',
    '1: not valid YAML: expected "key: value" on this line, with a space after the colon',
  ],
  [
    'oai-pmh-repo-name: A: b',
    '1: not valid YAML: the next line is indented too far, or a value with ": " in it needs quotes',
  ],
  ['cors-origin: *', '1: not valid YAML: a value that starts with * or & needs quotes, as in "*"'],
  ['store: "C:\\Users\\sheaf.db"', `1: not valid YAML: ${BACKSLASH_ADVICE}`],
  ['store: "C:\\temp\\new.db"', `1: store: ${BACKSLASH_ADVICE}`],
  ...['y.xml', '"y.xml"'].map((later) => [
    `sources:\n  a:\n    path: "x.xml\n  b:\n    path: ${later}\n`,
    '3: not valid YAML: the quote on this line is never closed; end the value with "',
  ]),
  [
    'sources:\n  a:\n  path: x.xml',
    "3: path: this key belongs to the source above: indent it further than the source's name",
  ],
  ['port: [1, 2]', '1: port: expected one value, got a list'],
  ['port = 1', '1: expected lines of "key: value"'],
  ['sources:\n  - a', '1: sources: expected lines of "key: value"'],
  ['sources:\n\ta:', '2: not valid YAML: Tabs are not allowed as indentation'],
  ['sources:\n  a: *b', '2: a: no anchor is named b'],
  ['sources:\n  a: &a\n    <<: *a', '3: <<: more than 100 merges'],
  ['sources:\n  a:\n    every: 1h', '2: a: a source with a schedule needs a url or a path'],
  ['sources:\n  a: { path: x, paths: [y] }', '2: a: give path or paths, not both'],
  [source('require-rights: maybe'), '4: require-rights: expected true or false, got "maybe"'],
  [
    `rights:\n  tiers:\n    ${BY}: CLOSED`,
    `3: ${BY}: expected one of OPEN, METADATA_ONLY, got "CLOSED"`,
  ],
  [`rights:\n  tiers:\n    ${BY}:`, `3: ${BY}: expected one of OPEN, METADATA_ONLY, got nothing`],
  [
    `rights:\n  tiers:\n    ${BY}: METADATA_ONLY\n    ${BY}legalcode: OPEN`,
    `4: ${BY}legalcode: contradicts sheaf.yaml:3, which is another spelling of the same`,
  ],
])('%j is refused with its line and cause', async (text, message) => {
  await expect(loadYaml(text)).rejects.toMatchObject(mistake(`sheaf.yaml:${message}`));
});

test('a statement that Sheaf does not know is refused', async () => {
  await expect(loadYaml(source('default-rights: https://example.org/terms'))).rejects.toThrow(
    /^sheaf.yaml:4: default-rights: expected the URI of .* got "https:\/\/example.org\/terms"$/,
  );
});
