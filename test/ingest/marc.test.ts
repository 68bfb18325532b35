import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Iso2709File } from '../../ingest/iso2709/file.js';
import { openSource } from '../../ingest/run/batch-writer.js';
import { Ingestion } from '../../ingest/run/ingestion.js';
import { Notes } from '../../ingest/run/notes.js';
import { curatedStore } from '../curation/support.js';
import { book, iso2709, marc8, marcXml, SLIM } from '../support/marc.js';
import { newStore } from '../support/own-stores.js';
import { dc, record, response } from '../support/records.js';

const DELETED = { leader: '00000dam a2200000 i 4500' };
const UNIMARC = ['001 u', '100   $a20240101d1987    k  y0frey50      ba', '200 1 $aMarées'];
const plain = (id) => marcXml(book(id), { attributes: '' });
const identifiersIn = async (store) =>
  (await store.records({ deleted: 'EXCLUDE' })).map((each) => each.sourceIdentifier).sort();
const bytesIn = (raw) => Buffer.from(/base64:([^]*)-->/.exec(raw)[1], 'base64');

describe('MARCXML', () => {
  const sru = (prefix, declaration, inner) =>
    `<:searchRetrieveResponse ${declaration}><:records><:record><:recordData>${inner}</:recordData></:record></:records></:searchRetrieveResponse>`.replace(
      /(<\/?):/g,
      `$1${prefix}`,
    );

  it('is told from the records of OAI-PMH and SRU', async () => {
    const store = await newStore();
    const summary = await store.load({
      'a.xml': marcXml(book('a')),
      'b.xml': plain('b'),
      'c.xml': `<collection xmlns="${SLIM}">${plain('c1')}${plain('c2')}</collection>`,
      'd.xml': `<collection>${plain('d1')}${plain('d2')}</collection>`,
      'e.xml': sru('zs:', 'xmlns:zs="http://www.loc.gov/zing/srw/"', plain('e')),
      'f.xml': sru('', 'xmlns="http://www.loc.gov/zing/srw/"', plain('f')),
      'g.xml': sru('', '', plain('g')),
      'h.xml': response([
        record('h1', marcXml(book('x'))),
        record('h2', plain('y')),
        record('h3', `<collection xmlns="${SLIM}">${plain('z')}</collection>`),
      ]),
      'i.xml': `<record><leader>Ann</leader>${dc({ identifier: 'i', title: 'Not MARC' })}</record>`,
    });
    expect(summary).toMatchObject({ status: 'complete', warnings: [] });
    expect((await identifiersIn(store)).join(' ')).toBe('a b c1 c2 d1 d2 e f g h1 h2 h3 i');
  });

  it('loses only its broken records', async () => {
    const store = await newStore();
    const three = (name) => [1, 2, 3].map((n) => plain(name + n).replace(/Title .2/, '<i>'));
    await store.load({
      'a.xml': `<collection xmlns="${SLIM}">${three('a').join('')}</collection>`,
      'b.xml': `<collection>${three('b').join('')}</collection>`,
      'c.xml': response(three('x').map((xml, at) => record(`c${at + 1}`, xml))),
    });
    expect((await identifiersIn(store)).join(' ')).toBe('a1 a3 b1 b3 c1 c3');
    expect((await store.quarantine()).map((each) => each.identifier).sort()).toEqual([
      'a2',
      'b2',
      'c2',
    ]);
  });

  it('deletes by the leader, in any wrapping', async () => {
    const store = await newStore();
    await store.load(Buffer.concat(['a', 'b', 'c', 'd'].map((id) => iso2709(book(id)))));
    const summary = await store.load({
      'a.xml': marcXml(['001 a'], DELETED),
      'b.mrc': iso2709(book('b'), DELETED),
      'c.xml': response([record('c', marcXml(book('x'), DELETED))]),
    });
    expect(summary).toMatchObject({ status: 'complete', deleted: 3 });
    expect(await identifiersIn(store)).toEqual(['d']);
  });

  it.each([
    ['UNIMARC', marcXml(UNIMARC)],
    ['UNIMARC', iso2709(UNIMARC, { leader: '00000dam0 2200000   450 ' })],
    ['UNIMARC', response([record('u', marcXml(UNIMARC, { attributes: '' }))])],
    ['UNIMARC', marcXml(UNIMARC, { attributes: ' xmlns="http://example.org/unimarc/slim"' })],
    [
      'danMARC2',
      marcXml(book('a'), { attributes: ' xmlns="info:lc/xmlns/marcxchange-v1" format="danMARC2"' }),
    ],
    [
      'MARC 21 authority data',
      marcXml(['001 a', '100 1 $aName'], { leader: '00000nz  a2200000n  4500' }),
    ],
  ])('is not what %s is taken for (%#)', async (name, input) => {
    const summary = await (await newStore()).load(input);
    expect(summary).toMatchObject({ created: 0, deleted: 0 });
    expect(summary.warnings.join()).toContain(`${name}, a format that is not read`);
  });

  it('leaves the quarantine when it came before it could be read', async () => {
    const store = await curatedStore();
    const ingestion = new Ingestion(
      await openSource(store.writer, 'partner', { flags: {} }, 'import'),
    );
    const waiting = (identifier, xml) => ({
      type: 'unreadable',
      identifier,
      delivery: { place: 'page 1', harvestDate: '2024-01-01T00:00:00Z' },
      fault: { cause: 'unsupported-format', message: 'the metadata is MARC' },
      raw: record(identifier, xml),
    });
    await ingestion.run(async () => {
      await ingestion.receive([
        waiting('a', marcXml(book('1'))),
        waiting('gone', marcXml(book('2'), DELETED)),
        waiting('u', marcXml(UNIMARC)),
      ]);
      await ingestion.settle();
    });
    await store.reprocess();
    expect(await identifiersIn(store)).toEqual(['a']);
    expect(await store.quarantine()).toMatchObject([
      { identifier: 'u', faults: [{ message: expect.stringContaining('UNIMARC') }] },
    ]);
  });
});

describe('ISO 2709', () => {
  it('is read in each character set, and as people save it', async () => {
    const store = await newStore();
    const titled = (id, title) => [`001 ${id}`, `245 00$a${title}`];
    const summary = await store.load({
      'marc8.dat': Buffer.concat([
        marc8(titled(1, '1 Mar\xE2ees \xA1\xE2od\xE2z Stra\xC7e \xE3\xE1e')),
        marc8(titled(2, '2 \x1B(NmIR\x1B(B H\x1Bb2\x1BsO \x1B$1!0!\x1B(B \x1B)N\xED &#x0E01;')),
      ]),
      'lines.mrc': `\uFEFF${iso2709(titled(3, '3 é'))}\r\n${iso2709(titled(4, '4 é'))}\r\n\x1A`,
      'packed.mrc.gz': gzipSync(iso2709(titled(5, '5 é'))),
      'counted.mrc': iso2709(titled(6, '6 é'), { lengthOf: (text) => text.length }),
      'mislabelled.mrc': iso2709(titled(7, '7 é'), { leader: '00000nam  2200000 a 4500' }),
      'notes.txt': '12345 records were sent',
      'unimarc.mrc': iso2709(UNIMARC),
    });
    expect(await store.titles()).toEqual([
      '1 Marées Łódź Straße ề',
      '2 Мир H₂O 一 М ก',
      ...[3, 4, 5, 6, 7].map((id) => `${id} é`),
    ]);
    expect(summary.status).toBe('complete');
    expect(summary.warnings.join()).toMatch(
      /notes.txt: passed over.*says MARC-8, but .* UTF-8.*UNIMARC/,
    );
  });

  it("is read in the source's encoding", async () => {
    const store = await newStore();
    const input = marc8(['001 a', '245 00$a\xCC\xE8\xF0']);
    expect(await store.load(input)).toMatchObject({ causes: { 'ill-formed': 1 } });
    await store.load(input, { settings: { encoding: 'windows-1251' } });
    expect(await store.titles()).toEqual(['Мир']);
  });

  it('loses no other record and no byte to damage, however the input is cut into chunks', async () => {
    const [first, middle, last] = ['a', 'b', 'c'].map((id) =>
      iso2709(book(id, '500   $aA note é.')),
    );
    const damage = fc.record({
      at: fc.integer({ min: 1, max: middle.length - 1 }),
      removed: fc.nat(middle.length),
      added: fc.array(fc.constantFrom(0x1d, 0x1e, 0x1f, 0x39, 0x41, 0xff, 0x3c), { maxLength: 2 }),
      size: fc.integer({ min: 1, max: 400 }),
    });
    await fc.assert(
      fc.asyncProperty(damage, async ({ at, removed, added, size }) => {
        const damaged = Buffer.concat([
          middle.subarray(0, at),
          Buffer.from(added),
          middle.subarray(at + removed),
        ]);
        const input = Buffer.concat([first, damaged, last]);
        const chunks = [];
        for (let from = 0; from < input.length; from += size)
          chunks.push(input.subarray(from, from + size));
        const found = [];
        for await (const step of new Iso2709File({ name: 'x' }, new Notes()).read(chunks))
          found.push(...step);
        expect(found[0].original.text).toContain('Title a.');
        expect(found.at(-1).original.text).toContain('Title c.');
        expect(found.length).toBeGreaterThanOrEqual(3);
        if (found.length === 3 && found[1].raw && !added.includes(0x1d)) {
          expect(bytesIn(found[1].raw)).toEqual(damaged);
        }
      }),
    );
  });

  it('keeps a damaged record for a curator, who corrects it as XML or as ISO 2709', async () => {
    const store = await curatedStore();
    const wrongLength = Buffer.concat([Buffer.from('99999'), iso2709(book('b')).subarray(5)]);
    const notUtf8 = iso2709(['001 c', '245 00$aMar\xE2ees'], { encoding: 'latin1' });
    const cut = iso2709(book('d')).subarray(0, -6);
    const summary = await store.load({
      'in.mrc': Buffer.concat([wrongLength, iso2709(book('a')), notUtf8, cut]),
    });
    expect(summary).toMatchObject({ received: 4, created: 1, causes: { 'ill-formed': 3 } });
    expect(summary.warnings.join()).toMatch(
      /ends inside record 4.*record 1 at byte 0.*length of 99999/,
    );
    await store.reprocess();
    const entries = Object.fromEntries(
      (await store.quarantine()).map((each) => [each.identifier, each]),
    );
    expect(bytesIn(entries.b.raw)).toEqual(wrongLength);

    await store.resolve({ ids: [entries.b.id] }, { xml: entries.b.raw });
    await store.resolve({ ids: [entries.c.id] }, { xml: entries.c.raw });
    await store.resolve({ ids: [entries.d.id] }, { xml: iso2709(book('d')) });
    expect(await store.titles()).toEqual(['Marées', 'Title a', 'Title b', 'Title d']);
    expect(await store.quarantine()).toEqual([]);
  });
});
