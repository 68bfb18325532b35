import { describe, expect, it } from 'vitest';
import { explain } from '../../curation/explain/explain.js';
import { publishSource } from '../../curation/publish-source.js';
import { reprocess } from '../../curation/reprocess.js';
import { rule } from '../../curation/rulings.js';
import { mintIdentifier } from '../../model/holding.js';
import { currentTime } from '../../model/time.js';
import { publishSome } from '../../publishing/drafts/publish-draft.js';
import { openBackend } from '../../store/open.js';
import { newStore, OWN_STORES } from '../support/own-stores.js';
import {
  component,
  findingAid,
  numbered,
  PARTNER,
  record,
  response,
  titled,
} from '../support/records.js';

const DRAFT = { source: 'newcomer', settings: { draft: true } };
const RELAY = 'https://relay.example.org/oai';
const publish = (store) => publishSource(store.writer, { source: 'newcomer' });
const AID = findingAid(
  'aid',
  'Papers',
  component('Letters', component('To Ada')),
  component('Maps'),
);

describe.each(OWN_STORES)('a draft in $name', (kind) => {
  it('is taken in, leaves no trace, and is published with datestamps of that moment', async () => {
    const store = await newStore(kind);
    const summary = await store.load(response([titled('a'), record('aid', AID)]), DRAFT);
    expect(summary).toMatchObject({ status: 'complete', draft: true, warnings: [] });
    // It stays a draft without being told again.
    await store.load(response([titled('b')]), { source: 'newcomer' });
    expect(await store.records()).toEqual([]);
    expect(await store.reader.sources()).toEqual([]);
    const view = { store: store.reader, sets: { specsOf: () => [] } };
    const told = await explain(store.writer.tables, view, { identifier: 'a' });
    expect(told).toMatchObject({ state: 'draft', identifier: mintIdentifier(PARTNER, '', 'a') });

    store.tick();
    expect(await publish(store)).toEqual({ source: 'newcomer', records: 6, warnings: [] });
    const records = await store.records();
    expect(await store.titles()).toEqual([
      'Letters',
      'Maps',
      'Papers',
      'Title of a',
      'Title of b',
      'To Ada',
    ]);
    expect(new Set(records.map(({ datestamp }) => datestamp))).toEqual(new Set([currentTime()]));
    expect(await store.xml(mintIdentifier(PARTNER, '', 'aid'), 'ead')).toContain('To Ada');
    await expect(publish(store)).rejects.toThrow('is public already');
  });

  it('joins its duplicates only when it is published, and keeps its takedowns', async () => {
    const store = await newStore(kind);
    await store.load(response([titled('a', 'Direct'), titled('b', 'Secret')]), DRAFT);
    await rule(store.writer, { identifier: 'b', source: 'newcomer', kind: 'takedown' });
    const relayed = ['a', 'b'].map((id) =>
      titled(`r-${id}`, `Relayed ${id}`, { via: [[PARTNER, id]] }),
    );
    await store.load(response(relayed, { url: RELAY }), { source: 'relay' });
    expect(await store.titles()).toEqual(['Relayed a', 'Relayed b']);

    await publish(store);
    expect((await store.records()).map(({ id, title }) => [id, title]).sort()).toEqual(
      [
        [mintIdentifier(RELAY, '', 'r-a'), 'Direct'],
        [mintIdentifier(RELAY, '', 'r-b'), undefined],
      ].sort(),
    );
  });

  it('keeps its rulings from a public source that mints its identifiers', async () => {
    const store = await newStore(kind);
    const input = response([titled('a'), titled('b'), titled('c')]);
    await store.load(input, { source: 'old' });
    await rule(store.writer, { identifier: 'c', kind: 'takedown' });
    await store.writer.removeSource(await store.sourceId('old'));
    await store.load(input, DRAFT);
    await rule(store.writer, { identifier: 'b', source: 'newcomer', kind: 'takedown' });
    await store.load(input, { source: 'twin' });
    expect(await store.titles()).toEqual(['Title of a', 'Title of b']);
    await publish(store);
    expect(await store.titles()).toEqual(['Title of a']);
  });

  it('takes over the identifiers and takedowns of the source that it replaces', async () => {
    const store = await newStore(kind);
    const input = response([titled('a'), titled('b'), record('aid', AID)]);
    await store.load(input, { source: 'old' });
    await rule(store.writer, { identifier: 'b', kind: 'takedown' });
    const ids = async () =>
      (await store.records()).map(({ id, deleted }) => `${id} ${deleted}`).sort();
    const before = await ids();
    await store.load(input, DRAFT);
    await store.writer.removeSource(await store.sourceId('old'));
    await publish(store);
    expect(await ids()).toEqual(before);
  });

  it('shows no address under the name of a removed source', async () => {
    const store = await newStore(kind);
    const input = response([titled('a'), record('aid', AID)]);
    await store.load(input, { source: 'newcomer' });
    await store.writer.removeSource(await store.sourceId('newcomer'));
    const before = await store.records();
    await store.load(input, { ...DRAFT, settings: { draft: true, url: PARTNER } });
    expect(await store.records()).toEqual(before);
    expect(await store.reader.sources()).toEqual([{ name: 'newcomer' }]);
    await publish(store);
    expect(await store.titles()).toHaveLength(5);
  });

  it('counts what reprocessing changes in it', async () => {
    const store = await newStore(kind);
    await store.load(response([titled('a')]), DRAFT);
    const given = () => ({ flags: { defaultLanguage: 'fi' } });
    expect(await reprocess(store.writer, { given })).toMatchObject({ updated: 1 });
    expect(await store.records()).toEqual([]);
  });

  it('finishes a publication that was stopped', async () => {
    const store = await newStore(kind);
    await store.load(response([record('aid', AID), ...numbered(3)]), DRAFT);
    const backend = await openBackend(store.place, { clock: currentTime });
    await backend.transact(async (tx) => publishSome(tx, (await tx.sources())[0]), {
      stamps: true,
    });
    await backend.close();
    expect(await store.titles()).toEqual(['Letters', 'Maps', 'Papers', 'To Ada']);
    await publish(store);
    expect(await store.titles()).toHaveLength(7);
  });

  it('is refused for a public source, before anything is taken in', async () => {
    const store = await newStore(kind);
    await store.load(response([titled('a')]), { source: 'newcomer' });
    await expect(store.load(response([titled('b')]), DRAFT)).rejects.toThrow(
      'is public, and cannot become a draft',
    );
    expect(await store.titles()).toEqual(['Title of a']);
  });
});
