import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { exportPages } from '../../app/export/run.js';
import { createContext } from '../../loaders/context.js';
import { currentTime, formatTime } from '../../model/time.js';
import { startServer } from '../../server/server.js';
import { createLogger } from '../../telemetry/logger.js';
import { ask, harvestPages } from '../support/harvester.js';
import { OWN_STORES } from '../support/own-stores.js';
import { response } from '../support/records.js';
import { graphql } from '../support/sheaf.js';
import { marksIn, Model, OBJECTS, PARENTS, STATEMENTS } from './history-model.js';
import { all, curatedStore } from './support.js';

const HOUR = 3600;
const NONE = /^$/;
const PREFIXES = [
  'oai_dc',
  'oai_ddi25',
  'oai_datacite',
  'lido',
  'ead',
  'ead3',
  'edm',
  'oai_openaire',
  'datacite',
];
const FIELDS = `title sourceIdentifier media { url label } links { url } identifiers { value } relations { value }
  parent { title } findingAid { title } children { nodes { title media { url } } }
  ${PREFIXES.map((prefix) => `${prefix}: metadata(prefix: "${prefix}")`).join(' ')}`;

async function answer(url, query, variables?) {
  const { data, errors } = await graphql(url, query, variables);
  expect(errors).toBeUndefined();
  return JSON.stringify(data);
}

/** What `sheaf export --deleted include` writes, without a process for each step. */
async function exported({ store, sets, repository }, format) {
  const loaders = createContext({ store, sets, repository, requestId: 'export' });
  const options = { format, deleted: 'include', identifier: [], access: [] };
  return (await all(exportPages(options, loaders))).join('');
}

const textAt = async (url) => (await fetch(url)).text();

/**
 * Every public route: its name, the public marks that it may leave out, and all the text that it
 * gives. `ids` are of every record, public or not.
 */
const ROUTES = [
  ['OAI-PMH lists', NONE, ({ lists }) => lists],
  [
    '/graphql',
    NONE,
    ({ origin }) =>
      answer(
        `${origin}/graphql`,
        `{ records(filter: { deleted: INCLUDE }) { nodes { ${FIELDS} } } }`,
      ),
  ],
  [
    '/subgraph',
    NONE,
    ({ origin, ids }) =>
      answer(
        `${origin}/subgraph`,
        `query ($keys: [_Any!]!) { _entities(representations: $keys) { ... on Record { ${FIELDS} } } }`,
        { keys: ids.map((identifier) => ({ __typename: 'Record', identifier })) },
      ),
  ],
  [
    'GetRecord',
    /^file-/,
    ({ oaiUrl, ids }) =>
      Promise.all(
        ids.map((id) => textAt(`${oaiUrl}?verb=GetRecord&metadataPrefix=oai_dc&identifier=${id}`)),
      ),
  ],
  [
    'search',
    NONE,
    ({ origin }) =>
      answer(`${origin}/graphql`, `{ records(filter: { text: "title" }) { nodes { ${FIELDS} } } }`),
  ],
  [
    'IIIF',
    /^title-|^file-d-/,
    ({ origin, ids }) => Promise.all(ids.map((id) => textAt(`${origin}/iiif/${id}/manifest`))),
  ],
  ['export as JSON Lines', NONE, (site) => exported(site, 'jsonl')],
  ['export as CSV', /^file-d-/, (site) => exported(site, 'csv')],
];

const sent = fc.constantFrom(...OBJECTS, 'd', 'aid');
const anyKey = fc.oneof(sent, sent, fc.constantFrom(...Object.keys(PARENTS)));
const tier = fc.constantFrom('open', 'open', 'closed');
const hours = fc.integer({ min: 1, max: 4 });
const step = (name, ...values) => fc.tuple(fc.constant(name), ...values);
const sendObject = step(
  'sendObject',
  fc.constantFrom(...OBJECTS),
  fc.constantFrom('open', 'closed', 'prose', 'prose', 'untitled'),
);
const sendDataset = step('sendDataset', hours);
const sendFindingAid = step(
  'sendFindingAid',
  fc.array(fc.option(tier, { nil: undefined }), { minLength: 3, maxLength: 3 }),
);
const STEP = fc.oneof(
  { weight: 4, arbitrary: sendObject },
  sendDataset,
  { weight: 2, arbitrary: sendFindingAid },
  step('delete', sent),
  { weight: 2, arbitrary: step('takedown', anyKey, fc.constantFrom('takedown', 'media-takedown')) },
  step('embargo', anyKey, hours),
  step('rights', anyKey, tier),
  { weight: 3, arbitrary: step('lift', fc.nat(9)) },
  { weight: 2, arbitrary: step('wait', hours) },
  { weight: 2, arbitrary: step('reprocess', fc.constantFrom('open', 'closed', undefined)) },
);
const HISTORY = fc
  .tuple(sendFindingAid, sendDataset, fc.array(STEP, { minLength: 25, maxLength: 25 }))
  .map(([first, second, rest]) => [first, second, ...rest]);

/** Each step, done to the store and to the model alike. */
function actsOn(store, model) {
  const send = (xml) => store.load(response([xml]));
  async function rule(key, kind, value, details?) {
    const ruling = store.rule(key, kind, details);
    if (!model.of(key).known) return expect(ruling).rejects.toMatchObject({ code: 'NOT_FOUND' });
    await ruling;
    model.rule(key, kind, value);
  }
  return {
    sendObject: (key, rights) => send(model.sendObject(key, rights)),
    sendDataset: (ahead) => send(model.sendDataset(currentTime() + (ahead - 2) * HOUR)),
    sendFindingAid: (components) => send(model.sendFindingAid(components)),
    delete: (key) => send(model.delete(key)),
    takedown: (key, kind) => rule(key, kind, true),
    embargo(key, ahead) {
      const until = currentTime() + ahead * HOUR;
      return rule(key, 'embargo', until, { until: formatTime(until) });
    },
    rights: (key, rights) => rule(key, 'rights', rights, { statement: STATEMENTS[rights] }),
    async lift(choice) {
      const keys = [...OBJECTS, 'd', 'aid', ...Object.keys(PARENTS)];
      const inForce = keys.flatMap((key) => model.inForce(key).map((kind) => [key, kind]));
      const [key, kind] = inForce[choice % inForce.length] ?? [];
      if (!key) return;
      await store.lift(key, kind);
      model.lift(key, kind);
    },
    wait: (passed) => vi.setSystemTime(Date.now() + passed * HOUR * 1000),
    reprocess(fallback) {
      model.reprocess(fallback);
      return store.reprocess({ defaultRights: STATEMENTS[fallback] });
    },
  };
}

/** Applies a list to a harvester's copy, and gives the `from` of its next harvest. */
async function harvest(server, metadataPrefix, copy, from?) {
  const pages = await harvestPages(server, {
    verb: 'ListRecords',
    metadataPrefix,
    ...(from && { from }),
  });
  for (const { xml } of pages) {
    for (const [record, id] of xml.matchAll(
      /<record><header[^>]*><identifier>(\w+)<.*?<\/record>/gs,
    )) {
      copy.set(id, record);
    }
  }
  return pages[0].responseDate;
}

async function play(kind, history) {
  const store = await curatedStore(kind);
  const site = {
    store: store.reader,
    sets: store.sets,
    repository: {
      name: 'Histories',
      adminEmails: ['oai@example.org'],
      protocolVersion: '2.0',
      deletedRecord: 'persistent',
    },
  };
  const server = await startServer({
    ...site,
    logger: createLogger('silent'),
    host: '127.0.0.1',
    port: 0,
    oai: { listSizes: { default: 5 } },
  });
  const model = new Model(currentTime);
  const acts = actsOn(store, model);
  const harvesters = new Map(
    PREFIXES.map((prefix) => [prefix, { copy: new Map(), from: undefined }]),
  );
  try {
    for (const [name, ...values] of history) {
      await acts[name](...values);
      store.tick();
      await store.writer.republishDue();
      store.tick();

      const lists = [];
      const { body } = await ask(server, { verb: 'ListMetadataFormats' });
      for (const prefix of body.texts('metadataFormat/metadataPrefix')) {
        const [harvester, full] = [harvesters.get(prefix), new Map()];
        harvester.from = await harvest(server, prefix, harvester.copy, harvester.from);
        await harvest(server, prefix, full);
        expect(harvester.copy, `an incremental harvest of ${prefix}`).toEqual(full);
        lists.push(...full.values());
      }
      const ids = (await store.writer.tables.holdings({})).map(({ recordId }) => recordId);
      const records = model.visible();
      const { data } = await graphql(
        `${server.origin}/graphql`,
        '{ records { nodes { title access } } }',
      );
      expect(
        Object.fromEntries(
          data.records.nodes.map(({ title, access }) => [title, access === 'OPEN']),
        ),
      ).toEqual(Object.fromEntries(records.map(({ title, isOpen }) => [title, isOpen])));
      const visible = marksIn(String(records.map(({ marks }) => marks)));
      for (const [route, optional, read] of ROUTES) {
        const marks = marksIn(String(await read({ ...server, ...site, ids, lists })));
        const expected = visible.filter((mark) => marks.includes(mark) || !optional.test(mark));
        expect(marks, `${route} after ${name}`).toEqual(expected);
      }
    }
  } finally {
    await server.close();
  }
}

describe.each(OWN_STORES)('a random history in $name', (kind) => {
  it('never shows what is gated, and leaves an incremental harvester with what a full one gets', () => {
    // HISTORIES=50 plays more of them.
    const numRuns = Number(process.env.HISTORIES ?? 3);
    return fc.assert(
      fc.asyncProperty(HISTORY, (history) => play(kind, history)),
      { numRuns, endOnFailure: true },
    );
  }, 600_000);
});
