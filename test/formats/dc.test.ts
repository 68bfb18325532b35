import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { dublinCoreReader as reader } from '../../formats/dc/read.js';
import { dublinCoreWriter as writer } from '../../formats/dc/write.js';
import { description } from '../../model/description.js';
import { parseTime } from '../../model/time.js';
import { removeForbidden } from '../../xml/escape.js';
import { parseXml } from '../../xml/reader.js';
import { children, collapse, rawText } from '../../xml/tree.js';
import { anyDataset, anyText, fixtureStudy, outline, written } from '../support/crosswalk.js';

const CC_BY = 'http://creativecommons.org/licenses/by/4.0/';

const record = (body, attributes = '') =>
  `<o:dc xmlns:o="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns="http://purl.org/dc/elements/1.1/"
    xmlns:t="http://purl.org/dc/terms/" ${attributes}>${body}</o:dc>`;
const read = (body, options = {}) => reader.read(parseXml(record(body)), options);
const again = (body, statement?) => outline(written(writer, read(body).content, statement));

describe('reading Dublin Core', () => {
  it.each([
    ['http://www.openarchives.org/OAI/2.0/oai_dc/', true],
    ['https://www.openarchives.org/OAI/2.0/oai_dc', true],
    ['http://www.openarchives.org/OAI/1.1/oai-dc/', true],
    ['http://www.openarchives.org/OAI/2.0/', true],
    ['info:srw/schema/1/dc-schema', true],
    ['', true],
    ['http://example.org/data-centre', false],
  ])('answers for a root in "%s" with %s', (namespace, expected) => {
    expect(reader.matches(parseXml(`<dc xmlns="${namespace}"/>`))).toBe(expected);
  });

  it('reads a container of another namespace that declares Dublin Core, and names it', () => {
    const root = parseXml(`<dc xmlns="urn:own" xmlns:d="http://purl.org/dc/elements/1.1/">
      <title>Own</title><d:title>Map</d:title></dc>`);
    expect(reader.matches(root)).toBe(true);
    expect(reader.read(root, {})).toMatchObject({
      namespace: 'urn:own',
      content: { description: { titles: [{ value: 'Map' }] } },
    });
  });

  it('keys a record on its first identifier, and makes one link of each web address', () => {
    const { identifier, content } = read(`<identifier> </identifier><identifier>A 1</identifier>
      <identifier>https://example.org/1</identifier><identifier>https://example.org/1</identifier>`);
    expect(identifier).toBe('A 1');
    expect(content.description.links).toEqual([{ url: 'https://example.org/1' }]);
    expect(content.description.media).toEqual([]);
  });

  it('takes the language from the element, then the root, then the source', () => {
    const body = '<title xml:lang="fi">Kartta</title><title>Karta</title>';
    const languages = (attributes) =>
      reader
        .read(parseXml(record(body, attributes)), { defaultLanguage: 'de' })
        .content.description.titles.map((title) => title.language);
    expect(languages('xml:lang="sv"')).toEqual(['fi', 'sv']);
    expect(languages('')).toEqual(['fi', 'de']);
  });

  it('claims rights from rights and licence, also when the licence is only an attribute', () => {
    const { rights } = read(
      `<rights>Ask us</rights><t:license xmlns:r="urn:r" r:resource="${CC_BY}"/>`,
    );
    expect(rights).toEqual({ resource: ['Ask us', CC_BY], other: [], required: false });
  });

  it.each([
    ['<date>info:eu-repo/date/embargoEnd/2031-05-06</date>', '2031-05-06'],
    ['<rights>info:eu-repo/date/embargoEnd/2031-05</rights>', '2031-05-01'],
    ['<t:available>2029</t:available><t:available>2031/2035</t:available>', '2031-01-01'],
    ['<t:available>2031/05/06</t:available>', '2031-05-06'],
    ['<date>2031-05-06</date>', ''],
    ['<date>info:eu-repo/date/embargoEnd/soon</date>', ''],
  ])('finds in %s the embargo end "%s"', (body, end) => {
    expect(read(body).rights.embargoEnd).toBe(parseTime(end));
  });

  it("leaves out other vocabularies' elements with a warning", () => {
    const { content, warnings } = read(
      '<title xmlns="urn:other">No</title><title>A <i>map</i></title>',
    );
    expect(content.description.titles).toEqual([{ value: 'A map' }]);
    expect(warnings).toHaveLength(1);
  });
});

describe('Dublin Core in and out', () => {
  it('keeps all fifteen elements', () => {
    const names =
      `title creator subject description publisher contributor date type format identifier
      source language relation coverage rights`.split(/\s+/);
    const pairs = names.flatMap((name) => [
      [name, `${name} 1`],
      [name, `${name} 2`],
    ]);
    const body = pairs.map(([name, value]) => `<${name}>${value}</${name}>`).join('');
    expect(again(body)).toEqual(pairs.map((pair) => pair.join(' ')));
  });

  it.each([
    ['t:abstract', 'description'],
    ['t:issued', 'date'],
    ['t:temporal', 'coverage'],
    ['t:spatial', 'coverage'],
    ['t:extent', 'format'],
    ['t:isPartOf', 'relation'],
    ['t:accessRights', 'rights'],
    ['t:creator', 'creator'],
    ['Title', 'title'],
    ['date.issued', 'date'],
    ['contributor.author', 'contributor'],
  ])('serves %s as %s', (from, to) => {
    expect(again(`<${from}>x</${from}>`)).toEqual([`${to} x`]);
  });

  it('puts a main title before an alternative one', () => {
    expect(again('<t:alternative>B</t:alternative><title>A</title>')).toEqual([
      'title A',
      'title B',
    ]);
  });

  it('drops repeats, empty elements and language tags that XML refuses', () => {
    const body = `<title xml:lang="en_GB">A</title><title xml:lang="old (?)">A</title><title>A</title><subject/>`;
    expect(again(body)).toEqual(['title[xml:lang=en-GB] A', 'title A']);
  });

  it('names the deciding statement once', () => {
    expect(again('<rights>Ask us</rights>', CC_BY)).toEqual([`rights ${CC_BY}`, 'rights Ask us']);
    expect(again(`<rights xml:lang="en">${CC_BY}</rights>`, CC_BY)).toHaveLength(1);
  });

  it('reads back any title that it wrote', () => {
    fc.assert(
      fc.property(anyText, (value) => {
        const content = { kind: 'resource', description: description({ titles: [{ value }] }) };
        const root = parseXml(written(writer, content));
        expect(rawText(root)).toBe(removeForbidden(value));
        const title = reader.read(root, {}).content.description.titles[0]?.value ?? '';
        expect(title).toBe(collapse(removeForbidden(value)));
      }),
    );
  });

  it('writes no empty element and no repeat, whatever the description', () => {
    fc.assert(
      fc.property(anyDataset, (content) => {
        const xml = written(writer, content);
        expect(children(parseXml(xml)).map(rawText)).not.toContain('');
        expect(new Set(outline(xml)).size).toBe(outline(xml).length);
      }),
    );
  });
});

describe('writing other kinds as Dublin Core', () => {
  it('gives an object its landing page, then its media, then its numbers', () => {
    const about = description({
      titles: [{ value: 'Jug' }],
      creators: [{ value: 'Unknown maker', role: 'potter' }],
      publishers: [{ value: 'Town Museum' }],
      identifiers: [{ value: 'K 12' }, { value: 'https://example.org/jug' }],
      links: [{ url: 'https://example.org/jug' }],
      media: [{ url: 'https://example.org/jug.jpg', kind: 'image', group: 0, rights: [CC_BY] }],
    });
    expect(outline(written(writer, { kind: 'museum-object', description: about }, CC_BY))).toEqual([
      'title Jug',
      'creator Unknown maker',
      'publisher Town Museum',
      'identifier https://example.org/jug',
      'identifier https://example.org/jug.jpg',
      'identifier K 12',
      `rights ${CC_BY}`,
    ]);
  });

  const ORDER =
    'identifier title creator publisher description subject language date type rights coverage';

  it.each([
    [1, [6, 2, 2, 2, 2, 2, 2, 2, 1, 2, 2]],
    [2, [1, 1, 1, 0, 0, 0, 1, 1, 1, 0, 0]],
    [4, [1, 1, 1, 1, 0, 0, 1, 1, 1, 0, 0]],
    [5, [2, 1, 1, 0, 0, 0, 1, 1, 1, 0, 0]],
    [6, [3, 1, 1, 1, 0, 2, 1, 1, 1, 0, 1]],
    [7, [1, 2, 1, 2, 0, 1, 2, 1, 1, 0, 0]],
    [8, [2, 2, 1, 0, 1, 0, 2, 1, 1, 0, 0]],
    [9, [1, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0]],
    [11, [1, 1, 1, 0, 0, 0, 1, 1, 1, 0, 0]],
    [12, [0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0]],
  ])("gives study %i the repo handler's elements, in its order", (line, counts) => {
    const names = children(parseXml(written(writer, fixtureStudy(line), CC_BY))).map(
      (each) => each.local,
    );
    expect(names).toEqual(ORDER.split(' ').flatMap((name, at) => Array(counts[at]).fill(name)));
  });

  it.each([
    [1, ['2022', '2022']],
    [6, ['2017-09-01T00:00:00Z']],
  ])('dates study %i by its production, else its distribution', (line, dates) => {
    const root = parseXml(written(writer, fixtureStudy(line)));
    expect(children(root, 'date').map(rawText)).toEqual(dates);
  });
});
