import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { lidoWriter } from '../../formats/lido/write.js';
import { escapeAttribute, escapeText } from '../../xml/escape.js';
import { parseXml } from '../../xml/reader.js';
import {
  at,
  CC_BY,
  IN_COPYRIGHT,
  LIDO,
  link,
  MEDIA_TAKEDOWN,
  prefixed,
  published,
  read,
  record,
  resourceSet,
  stating,
} from './lido-records.js';

const OPEN = 'https://example.org/open/1.jpg';
const GATED = 'https://example.org/vault/scan-77.jpg';
const note = (value) =>
  at('objectDescriptionWrap/objectDescriptionSet/descriptiveNoteValue', value);
const place = (gml) => at('eventWrap/eventSet/event/eventPlace/place/gml', gml);

describe('the LIDO writer', () => {
  const plain = record({
    titles: at('titleSet/appellationValue pref="preferred" label="R&amp;D"', 'Jug &lt;1&gt;'),
    identification: note('One.\n  Two.'),
    resources: resourceSet(OPEN, CC_BY),
  });
  const { lido } = published(prefixed(plain));

  it('is offered only for records that arrived as LIDO', () => {
    const offered = ['lido', 'oai_dc', undefined].map((reader) =>
      lidoWriter.offers({ original: reader && { reader } }),
    );
    expect(offered).toEqual([true, false, false]);
  });

  it('declares its namespaces and schema, and keeps the record', () => {
    expect(parseXml(lido).attributes).toEqual({
      'xmlns:lido': LIDO,
      'xmlns:xsi': 'http://www.w3.org/2001/XMLSchema-instance',
      'xsi:schemaLocation': `${LIDO} ${lidoWriter.schema}`,
    });
    expect(lido).toContain(
      '<lido:appellationValue lido:label="R&amp;D" lido:pref="preferred">Jug &lt;1&gt;<',
    );
    expect(lido).toContain('>One.\nTwo.<');
    expect(read(lido)).toEqual(read(plain));
  });

  it.each([
    ['another prefix', prefixed(plain, 'm')],
    ['no namespace', plain.replaceAll('xml:lang', 'lang')],
    [
      "the envelope's namespace",
      plain.replace('<lido>', '<lido xmlns="http://www.openarchives.org/OAI/2.0/">'),
    ],
    ['indentation', plain.replaceAll('><', '>\r\n\t<').replace('\n  Two', '\r\n\t\tTwo')],
    ['another attribute order', plain.replace(/(pref="\w+") (label="[^"]+")/, '$2 $1')],
    [
      'unused declarations',
      plain.replace('<lido>', '<lido xmlns:x="urn:x" xsi:schemaLocation="a b">'),
    ],
    ['a comment and CDATA', plain.replace('Jug &lt;1&gt;', 'Ju<!-- c -->g <![CDATA[<1>]]>')],
    ['a place in its lidoWrap', plain.replace('<lido>', '<lido sortorder="3">')],
  ])('writes the same bytes with %s', (_name, xml) => {
    expect(published(xml).lido).toBe(lido);
  });

  it.each([
    '<g:Point xmlns:g="http://www.opengis.net/gml" srsName="x"><g:pos>1 2</g:pos></g:Point>',
    '<Point srsName="x"><pos>1 2</pos></Point>',
  ])('puts %s in the GML namespace', (gml) => {
    const written = published(record({ descriptive: place(gml) })).lido;
    expect(written).toContain('<gml:Point srsName="x"><gml:pos>1 2</gml:pos></gml:Point>');
    expect(parseXml(written).scope.gml).toBe('http://www.opengis.net/gml');
  });

  it('keeps an unknown namespace, and the meaning of xsi:type, under a prefix of its own', () => {
    const written = published(
      record({ identification: '<lido:x xmlns:lido="urn:x" xsi:type="lido:t"/>' }),
    ).lido;
    expect(written).toContain('<ns1:x xsi:type="ns1:t"/>');
    expect(parseXml(written).scope.ns1).toBe('urn:x');
  });
});

describe('gating in LIDO', () => {
  const withId = (id, set) =>
    set.replace('<resourceSet>', `$&${at('resourceID type="local"', id)}`);

  it('drops a gated medium with its identifier and file name, and keeps the rest', () => {
    const resources =
      withId(
        'scan-77',
        resourceSet(GATED, IN_COPYRIGHT, at('resourceDescription', 'Front, scan-77.jpg')),
      ) +
      withId('scan-77-negative', at('resourceSet')) +
      withId('open-1', resourceSet(OPEN, CC_BY));
    const { lido } = published(record({ resources }));
    expect(lido).not.toContain('scan-77');
    expect(lido.match(/<lido:resourceRepresentation/g)).toHaveLength(1);
    for (const kept of [OPEN, 'open-1', CC_BY, IN_COPYRIGHT, 'Front, [withheld]'])
      expect(lido).toContain(kept);
  });

  it.each([
    ['too short to search for', { resources: resourceSet('7', IN_COPYRIGHT) }],
    [
      'directly in its set',
      {
        resources: at(
          'resourceSet',
          at('linkResource', GATED),
          at('rightsResource', stating(IN_COPYRIGHT)),
        ),
      },
    ],
    ['outside any set', { recordWrap: link(GATED) }],
  ])('drops a link that is %s', (_name, parts) => {
    expect(published(record(parts)).lido).not.toMatch(/linkResource|resourceRepresentation/);
  });

  it('drops an address that a set gives only as its identifier', () => {
    const resources = withId(GATED, at('resourceSet/rightsResource', stating(IN_COPYRIGHT)));
    expect(published(record({ resources })).lido).not.toContain('vault');
  });

  it('drops open media that are taken down', () => {
    const { lido } = published(record({ resources: resourceSet(OPEN, CC_BY) }), [MEDIA_TAKEDOWN]);
    expect(lido).not.toContain('example.org/open');
    expect(lido).toContain(CC_BY);
  });

  it('lets no withheld address survive, wherever the record repeats it', () => {
    const cut = (url, between) => escapeText(url.slice(0, 24)) + between(escapeText(url.slice(24)));
    const mentions = [
      (url) => note(`See ${escapeText(url)}, or ask.`),
      (url) => note(`(${escapeText(url.replace('https:', 'http:'))})`),
      (url) => note(`https://example.org/view?src=${encodeURIComponent(url)}`),
      (url) => note(cut(url, (rest) => `<!-- -->${rest}`)),
      (url) => note(cut(url, (rest) => `<b>${rest}</b>`)),
      (url) => note(`${escapeText(url)}<b>bold</b>`),
      (url) => note(escapeText(url).replaceAll(' ', '\n   ')),
      (url) => `<inscriptionsWrap label="${escapeAttribute(url)}"/>`,
      (url) => `<x:seen xmlns:x="urn:x" x:at="${escapeAttribute(url)}"/>`,
      (url) => at('relatedWork/object/objectWebResource', escapeText(url)),
    ];
    const medium = fc.record({
      tail: fc.constantFrom('', '.jpg', '/full/0', '?a=1&b=2', ' copy.tif', '/ä.png'),
      isOpen: fc.boolean(),
      repeats: fc.subarray(mentions),
    });
    fc.assert(
      fc.property(fc.array(medium, { minLength: 1, maxLength: 5 }), (drawn) => {
        const media = drawn.map((each, n) => ({
          ...each,
          key: `key${n}x`,
          url: `https://example.org/m/key${n}x${each.tail}`,
        }));
        const { lido } = published(
          record({
            identification: media
              .flatMap(({ url, repeats }) => repeats.map((mention) => mention(url)))
              .join(''),
            resources: media
              .map(({ url, key, isOpen }) =>
                withId(key, resourceSet(escapeText(url), isOpen ? CC_BY : IN_COPYRIGHT)),
              )
              .join(''),
          }),
        );
        const visible = lido + lido.replace(/<[^>]*>/g, '');
        for (const { key, isOpen } of media) expect(visible.includes(key)).toBe(isOpen);
        const urls = (list) => list.map(({ url }) => url);
        expect(urls(read(lido).content.description.media)).toEqual(
          urls(media.filter(({ isOpen }) => isOpen)),
        );
      }),
    );
  });
});
