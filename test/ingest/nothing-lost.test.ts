import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { discard } from '../../curation/quarantine/status.js';
import { reprocess } from '../../curation/reprocess.js';
import { resolve } from '../../curation/quarantine/resolve.js';
import { READERS, WRITERS } from '../../formats/registry.js';
import { titleOf } from '../../model/content.js';
import { artefact, CC_BY, curatedStore, imageOf } from '../curation/support.js';
import { newStore, OWN_STORES } from '../support/own-stores.js';
import {
  component,
  dc,
  findingAid,
  numbered,
  record,
  response,
  titled,
} from '../support/records.js';

/** Makes the real readers or writers throw on the title "Odd". Gives the upgrade that mends them. */
function breaking(side) {
  const [formats, method] = side === 'reader' ? [READERS, 'read'] : [WRITERS, 'write'];
  const spies = formats.map((format) => {
    const real = format[method].bind(format);
    return vi.spyOn(format, method).mockImplementation((subject, options) => {
      const result = real(subject, options);
      if (titleOf(result.content ?? subject.content) === 'Odd') throw new TypeError('a slip');
      return result;
    });
  });
  const upgrade = () => spies.forEach((spy) => spy.mockRestore());
  onTestFinished(upgrade);
  return upgrade;
}

const bare = (identifier, title) => dc({ identifier, title });

describe.each(OWN_STORES)('in $name', (kind) => {
  describe.each(['reader', 'writer'])('a %s that throws', (side) => {
    it.each([
      ['under a header', response([titled('a', 'A'), titled('b', 'Odd'), titled('c', 'C')])],
      ['bare', `<all>${bare('a', 'A')}${bare('b', 'Odd')}${bare('c', 'C')}</all>`],
    ])('costs one record %s, which an upgrade releases', async (_name, file) => {
      const store = await newStore(kind);
      const upgrade = breaking(side);
      expect(await store.load(file)).toMatchObject({
        status: 'partial',
        received: 3,
        created: 2,
        causes: { unprocessable: 1 },
      });
      expect(await reprocess(store.writer, {})).toMatchObject({ status: 'partial', unchanged: 2 });
      expect(await store.quarantine()).toMatchObject([
        {
          faults: [{ message: 'Sheaf failed on this record (TypeError: a slip)' }],
          raw: expect.stringContaining('<dc:title>Odd</dc:title>'),
        },
      ]);
      upgrade();
      expect(await reprocess(store.writer, {})).toMatchObject({ status: 'complete', created: 1 });
      expect(await store.quarantine()).toEqual([]);
      expect(await store.load(file)).toMatchObject({ unchanged: 3 });
    });

    it('on a stored original files one entry, and stops no other work', async () => {
      const store = await curatedStore(kind);
      const odd = record('b', artefact('b', CC_BY, { title: 'Odd' }));
      await store.load(response([titled('a', 'A'), odd]));
      breaking(side);
      const entry = { identifier: 'b', faults: [{ cause: 'unprocessable' }] };
      expect(await store.reprocess()).toMatchObject({ status: 'partial', quarantined: 1 });
      expect(await store.quarantine()).toMatchObject([entry]);
      expect(JSON.stringify(await store.records())).not.toContain(imageOf('b'));
      expect((await store.explain('b')).quarantine).toHaveLength(1);

      expect(await store.rule('b', 'takedown')).toMatchObject({ public: false });
      await store.lift('b');
      expect(await store.quarantine()).toMatchObject([entry]);
      const corrected = record('b', artefact('b', CC_BY, { title: 'Even' }));
      expect(await store.load(response([corrected]))).toMatchObject({ status: 'complete' });
      expect([await store.titles(), await store.quarantine()]).toEqual([['A', 'Even'], []]);
    });

    it.each([
      ['a component', findingAid('f', 'F', component('Odd'), component('B')), ['B', 'F']],
      ['a finding aid', findingAid('f', 'Odd', component('B')), []],
    ])('costs %s, until it is sent again', async (_name, file, titles) => {
      const store = await newStore(kind);
      const upgrade = breaking(side);
      expect(await store.load(file)).toMatchObject({ causes: { unprocessable: 1 } });
      expect(await store.titles()).toEqual(titles);
      expect((await store.quarantine())[0].raw).toContain('<unittitle>Odd</unittitle>');
      upgrade();
      expect(await store.load(file, { full: true })).toMatchObject({ status: 'complete' });
      expect(await store.titles()).toContain('Odd');
      expect(await store.quarantine()).toEqual([]);
    });
  });

  it.each(['reader', 'writer'])('an update that a %s fails on closes the media', async (side) => {
    const store = await newStore(kind);
    const licence =
      '<userestrict><p>https://creativecommons.org/licenses/by/4.0/</p></userestrict>';
    const file = (title) =>
      findingAid('f', title).replace(
        '</did>',
        `$&${licence}<dao href="https://example.org/1.jpg"/>`,
      );
    const load = (title) => store.load(response([record('f', file(title))]));
    await load('Fonds');
    expect(JSON.stringify(await store.records())).toContain('1.jpg');
    breaking(side);
    expect(await load('Odd')).toMatchObject({ causes: { unprocessable: 1 } });
    expect(await store.titles()).toEqual(['Fonds']);
    expect(JSON.stringify(await store.records())).not.toContain('1.jpg');
  });

  it('a finding aid waits whole when the media of a component cannot be read', async () => {
    const store = await newStore(kind);
    breaking('reader');
    await store.load(
      findingAid('f', 'F', component('Odd', '<dao href="https://example.org/1.jpg"/>')),
    );
    expect(await store.titles()).toEqual([]);
    expect(await store.quarantine()).toMatchObject([{ raw: expect.stringContaining('1.jpg') }]);
  });

  describe('two refused records under one identifier', () => {
    const untitled = (subject, datestamp?) => record('a', dc({ subject }), { datestamp });
    const waitingIn = async (store) =>
      (await store.quarantine())
        .map(({ raw, faults }) => `${/subject>(\w+)/.exec(raw)[1]} ${faults[0].cause}`)
        .sort();

    it.each([0, 500])('both wait, with %i records between them', async (between) => {
      const store = await newStore(kind);
      const file = response([untitled('One'), ...numbered(between), untitled('Two')]);
      for (let run = 0; run < 2; run++) {
        expect(await store.load(file, { full: true })).toMatchObject({ quarantined: 2 });
        expect(await waitingIn(store)).toEqual(['One repeated-identifier', 'Two missing-title']);
      }
    });

    it.each([
      ['the same', untitled('One'), 'One missing-title'],
      ['a later version', untitled('Two', '2025-02-01'), 'Two missing-title'],
      ['an earlier version', untitled('Two', '2020-01-01'), 'One missing-title'],
    ])('are one entry when the second is %s', async (_name, second, left) => {
      const store = await newStore(kind);
      await store.load(response([untitled('One'), second]));
      expect(await waitingIn(store)).toEqual([left]);
    });

    it('stay discarded, in either order', async () => {
      const store = await newStore(kind);
      const both = [untitled('One'), untitled('Two')];
      await store.load(response(both));
      expect(await discard(store.writer, { source: 'partner' })).toBe(2);
      for (const records of [both, both.toReversed()]) {
        expect(await store.load(response(records), { full: true })).toMatchObject({ unchanged: 2 });
        expect(await store.quarantine()).toEqual([]);
      }
    });

    it('are both published only once the first has an identifier of its own', async () => {
      const store = await newStore(kind);
      const both = [titled('a', 'One'), titled('a', 'Two')];
      async function expectAlways(titles, waiting) {
        for (const records of [[], both, both.toReversed()]) {
          if (records.length > 0) await store.load(response(records), { full: true });
          expect(await store.titles()).toEqual(titles);
          expect(await store.quarantine()).toHaveLength(waiting);
        }
      }
      await store.load(response(both), { settings: { requireRights: true } });
      const rights = 'https://creativecommons.org/licenses/by/4.0/';
      await resolve(store.writer, { filter: { source: 'partner' }, rights });
      await expectAlways(['Two'], 1);
      const [{ id, raw }] = await store.quarantine();
      const correction = { name: 'fixed', chunks: [Buffer.from(raw.replace('>a<', '>b<'))] };
      await resolve(store.writer, { filter: { ids: [id] }, rights, correction });
      await expectAlways(['One', 'Two'], 0);
    });
  });
});
