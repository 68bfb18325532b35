import { describe, expect, it } from 'vitest';
import { copy } from '../../ingest/copy/copy.js';
import { CC0, curatedStore, imageOf, IN_COPYRIGHT, unit } from '../curation/support.js';
import { serve } from '../graphql/support.js';
import { ask } from '../support/harvester.js';
import { newStore, OWN_STORES } from '../support/own-stores.js';
import { findingAid, response, titled } from '../support/records.js';

/** A batch has 500 records. */
const COUNT = 520;

const letter = (id, word) => `<c id="${id}"><did><unittitle>${word} ${id}</unittitle></did></c>`;

/** The `first` components come in the first batch, and every title has `word`. */
function version(word, ...first) {
  const letters = Array.from({ length: COUNT }, (_, at) => letter(`c${at}`, word));
  return findingAid('f', `${word} papers`, ...first, ...letters);
}

const occurrences = (xml, word) => xml.split(word).length - 1;

async function site(kind) {
  const store = await curatedStore(kind);
  const sheaf = await serve(store.reader);
  const root = async () => (await store.records()).find(({ parentId }) => !parentId);
  const getRecord = async () => `verb=GetRecord&metadataPrefix=ead&identifier=${(await root()).id}`;
  return {
    ...store,
    sheaf,
    root,
    getRecord,
    served: async () => store.xml((await root()).id, 'ead'),
    list: (verb) => ask(sheaf, { verb, metadataPrefix: 'ead' }),
    /** Leaves the store as `kill -9` does after the first batch. */
    async interrupt(file) {
      const stop = new AbortController();
      const stopped = { signal: stop.signal, onProgress: () => stop.abort() };
      expect(await store.load(file, stopped)).toMatchObject({ status: 'failed', received: 500 });
    },
  };
}

/** Its header stays live, and its XML is refused in a way that asks for another try. */
async function expectUnavailable({ sheaf, root, getRecord, list }) {
  const { id } = await root();
  for (const query of [await getRecord(), 'verb=ListRecords&metadataPrefix=ead']) {
    const reply = await fetch(`${sheaf.oaiUrl}?${query}`);
    expect([reply.status, reply.headers.get('retry-after')]).toEqual([503, '10']);
    expect((await reply.json()).message).toContain(`${id} is being imported`);
  }
  const { xml } = await list('ListIdentifiers');
  expect(xml).toContain(`<header><identifier>${id}<`);
  const { data, errors } = await sheaf.ask(
    `{ record(identifier: "${id}") { deleted metadata(prefix: "ead") } }`,
  );
  expect(data.record).toEqual({ deleted: false, metadata: null });
  expect(errors).toMatchObject([{ extensions: { code: 'BUSY' } }]);
}

describe.each(OWN_STORES)('a finding aid whose import into $name is interrupted', (kind) => {
  it('is not offered as EAD until it is whole, and is restamped then', async () => {
    const { interrupt, load, sheaf, list } = await site(kind);
    await load(findingAid('other', 'Other'), { source: 'other' });
    await interrupt(version('New'));
    const ours = async () =>
      (
        await sheaf.data(
          '{ recordBySource(sourceName: "partner", sourceIdentifier: "f") { identifier datestamp metadata(prefix: "ead") } }',
        )
      ).recordBySource;
    const before = await ours();
    expect(before.metadata).toBeNull();
    const query = { verb: 'GetRecord', metadataPrefix: 'ead', identifier: before.identifier };
    expect((await ask(sheaf, query)).error).toBe('cannotDisseminateFormat');
    for (const verb of ['ListRecords', 'ListIdentifiers']) {
      expect((await list(verb)).headers).toHaveLength(1);
    }

    await load(version('New'));
    expect(occurrences((await ask(sheaf, query)).xml, 'New c')).toBe(COUNT);
    expect((await ours()).datestamp > before.datestamp).toBe(true);
  });

  it('is served as it was until its update is whole', async () => {
    const { interrupt, load, served, root, list, reader } = await site(kind);
    const series = (...inside) => unit('series', CC0, {}, ...inside);
    await load(version('Old', letter('gone', 'Old'), series(letter('moved', 'Old'))));
    const earlier = await served();
    expect(occurrences(earlier, 'Old c')).toBe(COUNT);

    const update = version('New', letter('moved', 'Old'), series(letter('added', 'New')));
    await interrupt(update);
    await interrupt(update);
    expect(await served()).toBe(earlier);
    expect((await list('ListRecords')).xml).toContain(earlier);
    const { id, datestamp } = await root();

    await load(update);
    const xml = await served();
    expect(occurrences(xml, 'New c')).toBe(COUNT);
    expect(xml.match(/id="[^c"]\w+"/g)).toEqual(['id="moved"', 'id="series"', 'id="added"']);
    expect((await root()).datestamp).toBeGreaterThan(datestamp);
    const left = [];
    await reader.snapshot(async (snapshot) => {
      for await (const parts of snapshot.earlierParts(id)) left.push(...parts);
    });
    expect(left).toEqual([]);
  });

  it('is served as it was by a copy of the store too', async () => {
    const { interrupt, load, served, root, place } = await site(kind);
    await load(version('Old'));
    const earlier = await served();
    await interrupt(version('New'));

    const target = await kind.location();
    expect(await copy({ from: place, store: target })).toMatchObject({ status: 'complete' });
    const copied = await newStore({ ...kind, location: () => target });
    expect(await copied.xml((await root()).id, 'ead')).toBe(earlier);
  });

  it('shows no earlier XML with a scan that the update or a curator has withdrawn', async () => {
    const store = await site(kind);
    await store.load(version('Old', unit('scan', CC0)));
    expect(await store.served()).toContain(imageOf('scan'));
    await store.interrupt(version('Old', unit('scan', IN_COPYRIGHT)));
    await expectUnavailable(store);

    await store.load(version('Old', unit('scan', CC0)));
    // This version has no scan, so only the earlier XML could show it.
    await store.interrupt(version('Old', letter('scan', 'Old')));
    expect(await store.served()).toContain(imageOf('scan'));
    const scan = (await store.records()).find(({ title }) => title === 'Old scan');
    await store.rule(scan.id, 'media-takedown');
    await expectUnavailable(store);

    const { datestamp } = await store.root();
    await store.load(version('Old', letter('scan', 'Old')));
    expect(occurrences(await store.served(), 'Old c')).toBe(COUNT);
    expect((await store.root()).datestamp).toBeGreaterThan(datestamp);
  });

  it('keeps its datestamp when an update in several batches changes nothing public', async () => {
    const { load, root } = await site(kind);
    const scanned = (image) => version('Old', unit('scan', IN_COPYRIGHT, { image }));
    await load(scanned(imageOf('a')));
    const { datestamp } = await root();
    await load(scanned(imageOf('b')));
    expect((await root()).datestamp).toBe(datestamp);
  });

  it('stays a deleted header until it has come back whole', async () => {
    const { interrupt, load, list } = await site(kind);
    await load(version('Old'));
    await load(response([titled('other')]), { full: true, acceptDeletions: true });
    await interrupt(version('Old'));
    expect((await list('ListRecords')).xml).toContain('status="deleted"');
    await load(version('Old'));
    expect(occurrences((await list('ListRecords')).xml, 'Old c')).toBe(COUNT);
  });
});
