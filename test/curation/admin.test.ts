import { buildClientSchema, getIntrospectionQuery, isObjectType } from 'graphql';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { startPartner } from '../support/partner.js';
import { dc, record, response } from '../support/records.js';
import { DOCSTORE } from '../support/served-stores.js';
import { callSheaf } from '../support/call-sheaf.js';
import { hostSheaf } from '../support/host-sheaf.js';
import { graphql, startSheaf } from '../support/sheaf.js';
import { artefact, CC_BY, curatedFolder, IN_COPYRIGHT, PROSE } from './support.js';

const TOKEN = 'a-token-for-this-test';
const BEARER = { authorization: `Bearer ${TOKEN}` };
const env = { SHEAF_ADMIN_TOKEN: TOKEN };
const INPUT = response([
  ...Object.entries({ open: CC_BY, p1: PROSE, p2: PROSE, p3: 'Unclear' }).map(([id, rights]) =>
    record(id, artefact(id, rights)),
  ),
  record('untitled', dc({ subject: 'Harbours' })),
  record('junk', dc({ subject: 'Junk' })),
]);

let folder, server, off;
beforeAll(async () => {
  folder = await curatedFolder(INPUT, {
    'sheaf.yaml': 'sources:\n  museum:\n    path: input.xml\n',
  });
  server = await startSheaf(['--loglevel', 'debug'], { cwd: folder.cwd, env });
  off = await hostSheaf([], { cwd: folder.cwd });
});

const post = (url, query, headers = {}) =>
  fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify({ query }),
  });

async function ask(query, variables = {}) {
  const { data, errors } = await server.graphql(query, variables, BEARER);
  expect(errors).toBeUndefined();
  return data.admin ?? Object.values(data)[0];
}

async function fieldsOf(path, headers) {
  const { data } = await graphql(server.url + path, getIntrospectionQuery(), {}, headers);
  const types = Object.values(buildClientSchema(data).getTypeMap()).filter(isObjectType);
  return types.flatMap((type) =>
    Object.keys(type.getFields()).map((name) => `${type.name}.${name}`),
  );
}

describe('the admin token', () => {
  it('guards every field that the private resolvers declare, of which no public schema has any', async () => {
    const [forAll, forCurators] = [
      await fieldsOf('/graphql', {}),
      await fieldsOf('/graphql', BEARER),
    ];
    const publicTypes = new Set(forAll.map((field) => field.split('.')[0]));
    const entrances = forCurators.filter(
      (field) =>
        !forAll.includes(field) &&
        (publicTypes.has(field.split('.')[0]) || field.startsWith('Mutation.')),
    );
    expect(entrances).toEqual(
      expect.arrayContaining(['Query.admin', 'Mutation.takedown', 'Mutation.harvestNow']),
    );
    const ofSubgraph = await fieldsOf('/subgraph', BEARER);
    expect(
      [...forAll, ...ofSubgraph].filter((field) =>
        /^(Mutation|Admin|Quarantine|Ruling|Run|Explanation)|\.admin$/.test(field),
      ),
    ).toEqual([]);

    for (const entrance of entrances) {
      const [type, name] = entrance.split('.');
      const query = `${type.toLowerCase()} { ...all } fragment all on ${type} { alias: ${name} }`;
      const statuses = [
        await post(`${server.url}/graphql`, query),
        await post(`${server.url}/graphql`, query, { authorization: `Bearer ${TOKEN}x` }),
        await post(`${off.url}/graphql`, query, BEARER),
      ].map(({ status }) => status);
      expect(statuses, entrance).toEqual([401, 401, 403]);
    }
  });

  it('does not let a mutation through by GET', async () => {
    const query = new URLSearchParams({
      query: 'mutation { takedown(identifier: "open") { public } }',
    });
    expect((await fetch(`${server.url}/graphql?${query}`, { headers: BEARER })).status).toBe(405);
    expect(await ask('{ admin { explain(identifier: "open") { state } } }')).toEqual({
      explain: { state: 'PUBLIC' },
    });
  });

  it('keeps its answers out of caches, and them and itself out of the log', async () => {
    const headers = { ...BEARER, 'x-request-id': 'private-request' };
    const answer = await post(
      `${server.url}/graphql`,
      '{ admin { quarantine { nodes { raw } } } }',
      headers,
    );
    expect([answer.headers.get('cache-control'), await answer.text()]).toEqual([
      'no-store',
      expect.stringContaining(PROSE),
    ]);
    await vi.waitFor(() => expect(server.stderr).toContain('private-request'), { timeout: 30_000 });
    expect(server.stderr).not.toMatch(new RegExp(`${TOKEN}|${PROSE}`));
  });
});

describe('a curator with the token', () => {
  it('pages through the quarantine, and empties it in each way', async () => {
    const PAGE =
      'query ($after: String) { admin { quarantine(first: 2, after: $after, filter: { cause: RIGHTS, source: null }) { next nodes { identifier faults { line } } } } }';
    const first = (await ask(PAGE)).quarantine;
    const second = (await ask(PAGE, { after: first.next })).quarantine;
    expect([...first.nodes, ...second.nodes].map((each) => each.identifier).sort()).toEqual([
      'p1',
      'p2',
      'p3',
    ]);
    expect([second.next, second.nodes[0].faults]).toEqual([null, [{ line: 1 }]]);

    expect(
      await ask(
        `mutation { resolveQuarantine(filter: { match: "${PROSE}" }, rights: "${CC_BY}") { status created } }`,
      ),
    ).toEqual({ status: 'COMPLETE', created: 2 });
    const xml = `<?xml version="1.0" encoding="ISO-8859-1"?>${dc({ title: 'Göta älv' })}`;
    await ask(
      'mutation ($xml: String) { resolveQuarantine(filter: { ids: ["untitled"] }, xml: $xml) { status } }',
      { xml },
    );
    expect(await ask('{ admin { explain(identifier: "untitled") { title } } }')).toEqual({
      explain: { title: 'Göta älv' },
    });
    expect(await ask('mutation { discardQuarantine(filter: { cause: MISSING_TITLE }) }')).toBe(1);
    expect((await ask('{ admin { quarantineGroups { cause count } } }')).quarantineGroups).toEqual([
      { cause: 'RIGHTS', count: 1 },
    ]);

    folder.write(
      'sheaf.yaml',
      `sources:\n  museum:\n    path: input.xml\n    default-rights: ${IN_COPYRIGHT}\n`,
    );
    expect(
      (await ask('mutation { reprocess { changes { identifier outcome } } }')).changes,
    ).toContainEqual({ identifier: 'p3', outcome: 'CREATED' });
  });

  it('makes and lifts rulings, which the public sees at once', async () => {
    const { rulings } = await ask(
      'mutation { takedown(identifier: "open", mediaOnly: true, reason: "Objection") { rulings { identifier } } }',
    );
    const publicView = async () =>
      (
        await server.graphql(
          `{ record(identifier: "${rulings[0].identifier}") { deleted rightsRule } }`,
        )
      ).data.record;
    expect(await publicView()).toEqual({ deleted: false, rightsRule: 'MEDIA_TAKEDOWN' });
    expect(
      await ask('mutation { embargo(identifier: "open", until: "2999-01-01") { public } }'),
    ).toEqual({ public: false });
    await ask(
      `mutation { setRights(identifier: "open", statement: "${IN_COPYRIGHT}") { public } a: lift(identifier: "open", kind: EMBARGO) { public } }`,
    );
    expect((await publicView()).deleted).toBe(false);
    const { errors } = await server.graphql(
      'mutation { lift(identifier: "open") { public } }',
      {},
      BEARER,
    );
    expect(errors).toMatchObject([{ extensions: { code: 'BAD_INPUT' } }]);
    expect(
      (
        await ask(
          '{ admin { rulings(filter: { identifier: "open", inForce: true }) { nodes { kind reason } } } }',
        )
      ).rulings.nodes,
    ).toEqual([
      { kind: 'RIGHTS', reason: '' },
      { kind: 'MEDIA_TAKEDOWN', reason: 'Objection' },
    ]);
  });

  it('starts a run and follows it', async () => {
    const latest = async () =>
      (
        await ask(
          '{ admin { sources(runs: 1) { name canHarvest health runs { id status counts { received } } } } }',
        )
      ).sources[0];
    const before = await latest();
    // Its run was partial, but the tests above have cleared its quarantine.
    expect(before).toMatchObject({ name: 'museum', canHarvest: true, health: 'HEALTHY' });
    expect(await ask('mutation { harvestNow(source: "museum") }')).toBe(true);
    const runs = [
      {
        id: before.runs[0].id + 1,
        status: expect.not.stringMatching('RUNNING'),
        counts: { received: 6 },
      },
    ];
    await vi.waitFor(async () => expect(await latest()).toMatchObject({ runs }), {
      timeout: 90_000,
      interval: 200,
    });
  });

  it('lists the sources though a partner advertises more records than an Int holds', async () => {
    const partner = await startPartner();
    partner.misbehave = ({ xml }) => xml.replace(/(?<=completeListSize=")\d+/, '4294967295');
    await callSheaf(['harvest', partner.url, '--source', 'boastful', '--prefix', 'oai_dc'], {
      cwd: folder.cwd,
    });
    expect((await ask('{ admin { sources { name runs { expected } } } }')).sources).toContainEqual({
      name: 'boastful',
      runs: [{ expected: 4_294_967_295 }],
    });
  });

  it('is pointed to sheaf copy in front of a DocStore', async () => {
    const inFront = await hostSheaf((await DOCSTORE.fill()).args, { env });
    expect((await inFront.graphql('{ admin { canCurate } }', {}, BEARER)).data).toEqual({
      admin: { canCurate: false },
    });
    for (const query of [
      '{ admin { sources { name } } }',
      '{ admin { quarantineGroups { count } } }',
      'mutation { takedown(identifier: "a") { public } }',
    ]) {
      expect((await inFront.graphql(query, {}, BEARER)).errors).toMatchObject([
        { message: expect.stringContaining('sheaf copy'), extensions: { code: 'UNSUPPORTED' } },
      ]);
    }
  });
});
