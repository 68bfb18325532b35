import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { description } from '../../model/description.js';
import { plainText } from '../../model/values/html.js';
import { languageCodesIn } from '../../model/values/languages.js';
import { resourceTypeOf } from '../../model/values/resource-type.js';

describe('plain text', () => {
  it.each([
    ['<P CLASS="a">One</P>\n<p>two<br>lines</p>', 'One\n\ntwo\nlines'],
    ['One.<p>Two.<p>Three.', 'One.\n\nTwo.\n\nThree.'],
    ['<ul><li>a</li><li>b</li></ul>', 'a\nb'],
    ['&lt;p&gt;Rye &amp;amp; oats&lt;/p&gt;', 'Rye & oats'],
    ['&amp;lt;i&amp;gt;Rye&amp;lt;/i&amp;gt;', 'Rye'],
    ['f&uuml;r&nbsp;Ro&shy;ggen &#8211; p &lt; 0.05', 'für Roggen – p < 0.05'],
    ['<p>Write &lt;b&gt;bold&lt;/b&gt;</p>', 'Write <b>bold</b>'],
    ['<i>a</i> for 0<x<1 and a <name>', 'a for 0<x<1 and a <name>'],
    ['CO<sub>2</sub> at 10<sup>-3</sup>', 'CO2 at 10⁻³'],
    [
      '<jats:title>Aim</jats:title><jats:p>To <jats:italic>see</jats:italic></jats:p>',
      'Aim\n\nTo see',
    ],
    ['<style>p { top: 0 }</style><!-- note --><a href="/?a=1&b=2">Rye</a><o:p/>', 'Rye'],
    ['On <em>Mytilus', 'On Mytilus'],
    ['One <b>a</b>\n\nTwo\nlines', 'One a\n\nTwo\nlines'],
    ['<![CDATA[<p>Rye</p>]]>', 'Rye'],
  ])('of %j is %j', (html, text) => {
    expect(plainText(html)).toBe(text);
  });

  it.each([
    'a<b and c>d',
    '$i_1<i_2<i$ and $T>>T_0$',
    'the mean <p> of <a>, <b> and <E>',
    'The <table> and <script> elements',
    'R&D at ?a=1&copy=2 &thetas;',
    'See <https://example.org/a> or <ann@example.org>',
    '<record>one</record>  <!-- open',
  ])('%j has no HTML, and stays as it is', (text) => {
    expect(plainText(text)).toBe(text);
  });

  it('loses no word, whatever stands around it', () => {
    const pieces = [
      '<',
      '>',
      '<p>',
      '</p>',
      '<i ',
      '<a href="',
      '"',
      "'",
      '&',
      '=',
      ' ',
      '<style>',
    ];
    const around = fc.string({ unit: fc.constantFrom(...pieces) });
    fc.assert(
      fc.property(around, around, (before, after) => {
        expect(plainText(`${before}<br>harbour<br>${after}`)).toContain('harbour');
      }),
      { numRuns: 500 },
    );
  });
});

describe('languages', () => {
  it.each([
    ['en_US', 'en'],
    ['eng; fre', 'en fr'],
    ['en,de / fi', 'en de fi'],
    ['eng fre', 'en fr'],
    ['engfre', 'en fr'],
    ['English.', 'en'],
    ['english;eng', 'en'],
    ['English (United States)', 'en'],
    ['Materials are in English, French and Latin', 'en fr la'],
    ['Deutsch | français | suomi | Türkçe | Русский', 'de fr fi tr ru'],
    ['Englisch und Niederländisch', 'en nl'],
    ['Spanish; Castilian', 'es'],
    ['Greek, Modern (1453-)', 'el'],
    ['Greek, Ancient (to 1453)', 'grc'],
    ['http://lexvo.org/id/iso639-3/swe', 'sv'],
    ['http://publications.europa.eu/resource/authority/language/POL', 'pl'],
    ['oty', 'oty'],
    ['N/A', ''],
    ['und', ''],
    ['other', ''],
    ['not known', ''],
    ['no linguistic content', ''],
    ['GE', ''],
  ])('%j names %j', (value, codes) => {
    expect(languageCodesIn(value).join(' ')).toBe(codes);
  });
});

describe('the resource type', () => {
  const typeOf = (types, more = {}) =>
    resourceTypeOf({
      kind: 'resource',
      description: description({ types: types.split(' + ').map((value) => ({ value })) }),
      ...more,
    });

  it.each([
    ['http://purl.org/coar/resource_type/c_db06', 'Dissertation'],
    ['https://purl.org/coar/resource_type/NHD0-W6SY/', 'Dataset'],
    ['info:eu-repo/semantics/publishedVersion + info:eu-repo/semantics/bookPart', 'BookChapter'],
    ['info:eu-repo/semantics/conferenceObject', 'ConferencePaper'],
    ['doc-type:masterThesis', 'Dissertation'],
    ['http://purl.org/dc/dcmitype/StillImage', 'Image'],
    ['Image + MovingImage', 'Audiovisual'],
    ['Text + Photographs', 'Image'],
    ['Other + text + Book + Thèse de doctorat', 'Dissertation'],
    ['Journal + Article + PeerReviewed', 'JournalArticle'],
    ['Book review', 'Text'],
    ['Forschungsbericht', 'Report'],
    ['Capítulo de libro', 'BookChapter'],
    ['VÄITÖSKIRJA', 'Dissertation'],
    ['Sound recordings', 'Sound'],
    ['[Autre / Other]', 'Other'],
    ['PeerReviewed + Standard edition', undefined],
  ])('of %s is %s', (types, type) => {
    expect(typeOf(types)).toBe(type);
  });

  it.each([
    ['Article', { kind: 'dataset', resourceTypeGeneral: 'Text' }, 'JournalArticle'],
    ['Survey', { kind: 'dataset', resourceTypeGeneral: 'text' }, 'Text'],
    ['Thesis data', { kind: 'dataset', resourceTypeGeneral: 'Dataset' }, 'Dataset'],
    ['Map', { kind: 'dataset', resourceTypeGeneral: 'Other' }, 'Image'],
    ['Fotografie', { kind: 'museum-object' }, 'Image'],
    ['Film projector', { kind: 'museum-object' }, 'PhysicalObject'],
    ['fonds + Photographs', { kind: 'archival-unit', unit: { level: 'fonds' } }, 'Collection'],
    ['item + Photographs', { kind: 'archival-unit', unit: { level: 'item' } }, 'Image'],
    ['item', { kind: 'archival-unit', unit: { level: 'item' } }, undefined],
  ])('of %s in %j is %s', (types, more, type) => {
    expect(typeOf(types, more)).toBe(type);
  });
});
