import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { ROOT } from '../support/sheaf.js';
import { serve, serveWith, sqliteStore, startRemote, stateIs } from './support.js';

let store;
beforeAll(async () => void (store = await sqliteStore()));

const onRecord = (fields) =>
  `type Record @key(fields: "identifier") { identifier: ID!, ${fields} }`;

async function joinAll(sdls, options?) {
  const remotes = {};
  for (const [name, sdl] of Object.entries(sdls)) remotes[name] = await startRemote(sdl);
  const sheaf = await serveWith(store, remotes, options);
  const lines = sheaf.logs.filter(({ state }) => state === 'conflict');
  return {
    sheaf,
    remotes,
    conflicts: Object.fromEntries(lines.map((each) => [each.subgraph, each.msg])),
  };
}

test('a type or a private field with a name of ours is reported as that', async () => {
  const { conflicts } = await joinAll({
    teams:
      'type Group { id: ID!, size: Int } enum Link { WEAK } type Query { teams: [Group], link: Link }',
    office: 'type Query { admin: String } type Mutation { takedown: Int }',
  });
  expect(conflicts.teams).toContain(
    'Sheaf has a type named Link, so the subgraph teams must rename its own.',
  );
  expect(conflicts.office).toContain(
    'Sheaf keeps Query.admin, Mutation.takedown as a private field',
  );
});

test.each([
  ['Group', 'type Group { id: ID!, size: Int } type Query { teams: [Group] }'],
  ['Container', 'type Container @key(fields: "id") { id: ID! } type Query { box: Container }'],
  ['Source', 'type Source @key(fields: "id") { id: ID! } type Query { well: Source }'],
])("a subgraph's own %s is told to take another name", async (type, sdl) => {
  expect((await joinAll({ own: sdl })).conflicts.own).toBe(
    `The subgraph own does not compose, so the last good graph stays: Sheaf has a type named ${type}, so the subgraph own must rename its own.`,
  );
});

test('the manual lists the taken type names, and any later one starts with Sheaf', async () => {
  const manual = readFileSync(join(ROOT, 'docs/reference/federation.md'), 'utf8');
  const listed = /## Taken names\n([^#]+)/.exec(manual)[1].match(/\w+/g);
  const { __schema } = await (await serve(store)).data('{ __schema { types { name } } }');
  const builtIn = /^(__|Sheaf|(Query|String|Int|Float|Boolean|ID)$)/;
  const names = __schema.types.map(({ name }) => name).filter((name) => !builtIn.test(name));
  // A subgraph may have any other name already, so do not add to the manual's list.
  expect(names.filter((name) => !listed.includes(name))).toEqual([]);
});

const DEAR = 'price: Float! @external, dear: Boolean @requires(fields: "price")';

test('subgraphs that need each other join beside a broken one', async () => {
  const { sheaf, conflicts } = await joinAll({
    broken: onRecord('title: Int'),
    first: onRecord(`${DEAR}, size: Int!`),
    second: onRecord('price: Float!, size: Int! @external, big: Boolean @requires(fields: "size")'),
  });
  expect(conflicts).toEqual({ broken: expect.stringContaining('Record.title') });
  await stateIs(sheaf, 'first', 'composed');
});

test("a subgraph whose partner conflicts is given the partner's conflict", async () => {
  const { conflicts } = await joinAll({
    needy: onRecord(DEAR),
    prices: onRecord('price: Float!, title: Int'),
  });
  expect(conflicts.prices).toContain('Record.title');
  expect(conflicts.needy).toMatch(/needs a subgraph that is left out.*prices.*Record\.title/);
  expect(conflicts.needy).not.toContain('@external');
});

test('an @external copy may have the nullable type that /graphql shows', async () => {
  const sdls = { prices: onRecord('price: Float!'), needy: onRecord(DEAR.replace('!', '')) };
  expect((await joinAll(sdls)).conflicts).toEqual({});
});

const GUARDED = {
  secrets: `${onRecord('value: Int @authenticated, open: Int')}
    type Vault @requiresScopes(scopes: [["staff"]]) { code: Int } type Query { vault: Vault }`,
  renamed: `extend schema @link(url: "https://specs.apollo.dev/federation/v2.6", import: [{ name: "@policy", as: "@rule" }])
    type Query { plan: Int @rule(policies: [["a"]]) }`,
};
const UNENFORCED = [
  'Record.value (@authenticated), Vault.code (@requiresScopes), Query.vault (@requiresScopes)',
  'Query.plan (@policy)',
];

test('authorisation directives give a warning that names each field', async () => {
  const { sheaf, conflicts } = await joinAll(GUARDED);
  expect(conflicts).toEqual({});
  expect(sheaf.logs.filter(({ fields }) => fields)).toMatchObject(
    UNENFORCED.map((fields) => ({ level: 40, msg: expect.stringContaining(fields) })),
  );
});

test('with an option, they keep the subgraph out', async () => {
  const { sheaf, conflicts } = await joinAll(GUARDED, { subgraphRefuseUnenforced: true });
  expect(Object.values(conflicts)).toEqual(UNENFORCED.map((each) => expect.stringContaining(each)));
  expect((await sheaf.ask('{ plan }')).errors[0].message).toContain('Cannot query field');
});

test("a subgraph's mutation wins over a private one that the first release did not have", async () => {
  const adminToken = 'token-of-the-test';
  const { __schema } = (
    await (
      await serve(store, { adminToken, curation: { store: 'unused' } })
    ).ask(
      '{ __schema { mutationType { fields { name } } } }',
      {},
      { authorization: `Bearer ${adminToken}` },
    )
  ).data;
  const released =
    /^(discardQuarantine|embargo|harvestNow|lift|reprocess|resolveQuarantine|setRights|takedown)$/;
  const newer = __schema.mutationType.fields
    .map(({ name }) => name)
    .filter((name) => !released.test(name));
  expect(newer).not.toEqual([]);
  const { sheaf } = await joinAll({
    own: `type Mutation { ${newer.map((name) => `${name}: Int`).join(' ')} }`,
  });
  expect(Object.keys(await sheaf.data(`mutation { ${newer.join(' ')} }`))).toEqual(newer);
});
