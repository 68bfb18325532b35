// A curator's action does what she saw, on the command line and through GraphQL alike.
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { discard } from '../../curation/quarantine/status.js';
import { lift, rule } from '../../curation/rulings.js';
import { OWN_STORES } from '../support/own-stores.js';
import { numbered, titled } from '../support/records.js';
import { tempFolder } from '../support/sheaf.js';
import { busyStore, unlicensed, untitled } from './busy-store.js';
import { CC_BY } from './support.js';

/** Each action gives its result, or throws what the curator is told. */
function commandLine({ run }, source) {
  async function json(...args) {
    const { status, stdout, stderr } = await run(...args, '--source', source, '--json');
    if (status === 1) throw new Error((stdout && JSON.parse(stdout).error) || stderr);
    return JSON.parse(stdout);
  }
  return {
    look: async () => String((await json('quarantine', 'list')).revision),
    release: (revision) =>
      json('quarantine', 'resolve', '--revision', revision, '--statement', CC_BY),
    discard: async (revision) =>
      (await json('quarantine', 'discard', '--revision', revision)).discarded,
    correct: (id, xml) =>
      json(
        'quarantine',
        'resolve',
        id,
        '--xml',
        join(tempFolder({ 'fixed.xml': xml }), 'fixed.xml'),
      ),
    version: async (id) => (await json('explain', id)).version,
    setRights: (id, version) => json('rights', 'set', id, CC_BY, '--if-version', version),
    lift: (id, ruling) => json('lift', id, '--ruling', String(ruling)),
  };
}

function graphql({ ask }, source) {
  async function data(query) {
    const answer = await ask(query);
    if (answer.errors) throw new Error(answer.errors[0].message);
    const [result] = Object.values(answer.data);
    if (result.error) throw new Error(result.error);
    return result;
  }
  const group = (revision) => `filter: { source: "${source}", revision: ${revision} }`;
  const record = (id) => `identifier: "${id}", source: "${source}"`;
  return {
    look: async () => (await data('{ admin { quarantineRevision } }')).quarantineRevision,
    release: (revision) =>
      data(`mutation { resolveQuarantine(${group(revision)}, rights: "${CC_BY}") { created } }`),
    discard: (revision) => data(`mutation { discardQuarantine(${group(revision)}) }`),
    correct: (id, xml) =>
      data(
        `mutation { resolveQuarantine(filter: { ids: ["${id}"], source: "${source}" }, xml: ${JSON.stringify(xml)}) { error } }`,
      ),
    version: async (id) =>
      (await data(`{ admin { explain(${record(id)}) { version } } }`)).explain.version,
    setRights: (id, version) =>
      data(
        `mutation { setRights(${record(id)}, statement: "${CC_BY}", ifVersion: "${version}") { public rulings { id } } }`,
      ),
    lift: (id, ruling) => data(`mutation { lift(${record(id)}, ruling: ${ruling}) { public } }`),
  };
}

describe.each(OWN_STORES)('a curator of a changing store in $name', (kind) => {
  let store;
  let sources = 0;
  beforeAll(async () => {
    store = await busyStore(kind, 'a-token-for-this-test');
  });
  afterAll(() => store.close());

  describe.each([
    ['the command line', commandLine],
    ['GraphQL', graphql],
  ])('through %s', (_, actionsOn) => {
    async function sourceWith(records) {
      const source = `source${++sources}`;
      await store.send(source, records);
      return { source, curator: actionsOn(store, source) };
    }

    it('releases and discards only the entries that she saw', async () => {
      const { source, curator } = await sourceWith(numbered(30, unlicensed));
      const first = await curator.look();
      const late = ['r0', 'x1', 'x2'].map((id) => unlicensed(id, 'Do not publish'));
      await store.send(source, [...late, unlicensed('r1')]);
      expect(await curator.release(first)).toMatchObject({ created: 29 });
      expect(await store.waiting(source)).toEqual(['r0', 'x1', 'x2']);
      await expect(curator.discard(first)).rejects.toThrow('changed or gone since you saw it');

      const second = await curator.look();
      await store.send(source, [unlicensed('x3')]);
      expect(await curator.discard(second)).toBe(3);
      expect(await store.waiting(source)).toEqual(['x3']);
    });

    it("cannot give an entry a public record's identifier", async () => {
      const { source, curator } = await sourceWith([titled('lamp', 'Lamp'), titled('', 'Jug')]);
      const entries = await store.writer.tables.quarantine({ cause: 'missing-identifier' });
      const { id } = entries.toSorted((a, b) => b.sourceId - a.sourceId)[0];
      await expect(curator.correct(id, titled('lamp', 'Jug'))).rejects.toThrow(
        'the identifier "lamp" belongs to the record "Lamp"',
      );
      expect(await store.published(source, 'lamp')).toBe('Lamp');
      expect(await store.waiting(source)).toEqual([null]);
    });

    it('lifts only the ruling that she names', async () => {
      const { source, curator } = await sourceWith([titled('chart')]);
      const takedown = { identifier: 'chart', source, kind: 'takedown' };
      const { rulings } = await rule(store.writer, takedown);
      await lift(store.writer, takedown);
      await rule(store.writer, takedown);
      await expect(curator.lift('chart', rulings[0].id)).rejects.toThrow(
        'this ruling has already ended',
      );
      expect(await store.published(source, 'chart')).toBe('deleted');
    });

    it('releases a discarded record as she read it, and returns it when she lifts that', async () => {
      const { source, curator } = await sourceWith([unlicensed('bell')]);
      const outdated = await curator.version('bell');
      await store.send(source, [unlicensed('bell', 'Ask the lender')]);
      await discard(store.writer, { source });
      await expect(curator.setRights('bell', outdated)).rejects.toThrow('changed since you saw it');

      const ruled = await curator.setRights('bell', await curator.version('bell'));
      expect(ruled.public).toBe(true);
      expect(await curator.lift('bell', ruled.rulings[0].id)).toMatchObject({ public: false });
      expect(await store.published(source, 'bell')).toBe('deleted');
      expect(await store.waiting(source)).toEqual(['bell']);
    });

    it('finds her work intact when the partner changes only the datestamps', async () => {
      const { source, curator } = await sourceWith([untitled('junk'), untitled('map')]);
      await curator.correct('map', titled('map', 'Her title'));
      await discard(store.writer, { source });
      await store.send(source, [untitled('junk', '2025-02-02'), untitled('map', '2025-02-02')]);
      expect(await store.waiting(source)).toEqual([]);
      expect(await store.published(source, 'map')).toBe('Her title');
    });
  });
});
