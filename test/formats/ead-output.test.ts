import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseXml } from '../../xml/reader.js';
import { rawText } from '../../xml/tree.js';
import {
  c,
  CONTROL,
  did,
  ead2002,
  ead3,
  HEADER,
  listing,
  publishFindingAid,
} from '../support/ead.js';

const INTERNAL = 'audience="internal"';
const body = (xml) => /<archdesc[^>]*>(.*)<\/archdesc>/s.exec(xml)[1];

describe('EAD output', () => {
  it('declares its namespaces once, at the root', async () => {
    const { xml } = await publishFindingAid(ead2002(listing(c(did('R&amp;D &lt;1&gt;')))));
    expect(xml).toBe(
      '<ead xmlns="urn:isbn:1-931666-22-9" xmlns:xlink="http://www.w3.org/1999/xlink"' +
        ' xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"' +
        ` xsi:schemaLocation="urn:isbn:1-931666-22-9 http://www.loc.gov/ead/ead.xsd">${HEADER}` +
        `<archdesc level="fonds">${listing(`<c>${did('R&amp;D &lt;1&gt;')}</c>`)}</archdesc></ead>`,
    );
  });

  it('declares a foreign namespace where it is used', async () => {
    const wrap = (inside) =>
      `<relations><relation relationtype="cpfrelation"><objectxmlwrap>${inside}</objectxmlwrap></relation></relations>`;
    const input = ead3(listing(c(did('a') + wrap('<m:Box m:Size="2"><m:c>x</m:c></m:Box>'))));
    const { xml, components } = await publishFindingAid(
      input.replace('<ead ', '<ead xmlns:m="urn:m" '),
    );
    expect(components).toHaveLength(1);
    expect(xml).toContain(wrap('<Box xmlns="urn:m" xmlns:ns1="urn:m" ns1:Size="2"><c>x</c></Box>'));
  });

  it.each([
    [
      '<unitdate normal="1851-1884" type="Inclusive"/>',
      '<unitdate normal="1851/1884" type="inclusive"/>',
    ],
    ['<unitdate normal="undated" type="single" id="1"/>', '<unitdate/>'],
    [
      '<unitid countrycode="us" repositorycode="NNU"/>',
      '<unitid countrycode="US" repositorycode="US-NNU"/>',
    ],
    [
      '<dao linktype="simple" show="showother" entityref="e"/>',
      '<dao xlink:show="other" xlink:type="simple"/>',
    ],
    ['<note>Loose <emph>text</emph></note>', '<note><p>Loose <emph>text</emph></p></note>'],
  ])('mends %s', async (written, mended) => {
    expect(body((await publishFindingAid(ead2002(did('a', written)))).xml)).toBe(did('a', mended));
  });

  it('drops column headings with the last component under them', async () => {
    const thead = '<thead><row><entry>Box</entry></row></thead>';
    const input = ead2002(listing(c(did('a') + thead + c(did('b'), 'id="b"'))));
    expect((await publishFindingAid(input)).xml).toContain(thead);
    const { xml } = await publishFindingAid(input, { takeDown: 'b' });
    expect(body(xml)).toBe(listing(`<c>${did('a')}</c>`));
  });
});

describe('audience="internal"', () => {
  it.each([
    [
      'the only part of a did',
      `<did><unitid ${INTERNAL}>x</unitid></did>`,
      '<did><unittitle/></did>',
    ],
    ['the only paragraph', `<odd><head>h</head><p ${INTERNAL}>x</p></odd>`, ''],
    [
      'words in a paragraph',
      `<odd><p>a <name AUDIENCE=" Internal">x</name> b</p></odd>`,
      '<odd><p>a b</p></odd>',
    ],
    [
      'half of a pair',
      `<odd><list><defitem><label ${INTERNAL}>x</label><item>a</item></defitem></list></odd>`,
      '<odd><list><defitem><label/><item>a</item></defitem></list></odd>',
    ],
    ['a component', c(did('x') + c(did('x'), 'audience="external"'), INTERNAL), ''],
    ['a dsc', `<dsc ${INTERNAL}>${c(did('x'))}</dsc>`, ''],
  ])('on %s leaves what is valid', async (_name, marked, left) => {
    const start = marked.startsWith('<did') ? '' : did('a');
    const { xml, components } = await publishFindingAid(ead2002(listing(c(start + marked))));
    expect(body(xml)).toBe(listing(`<c>${start}${left}</c>`));
    expect(components).toHaveLength(1);
  });

  it.each([
    [
      'eadheader',
      ead2002(did('a')),
      '<eadheader><eadid>aid-7</eadid><filedesc><titlestmt><titleproper/></titlestmt></filedesc></eadheader>',
    ],
    [
      'control',
      ead3(did('a'), CONTROL),
      '<control><recordid>aid-3</recordid><filedesc><titlestmt><titleproper/></titlestmt></filedesc><maintenancestatus value="derived"/>',
    ],
  ])('on %s cuts it to its identifier', async (name, input, start) => {
    const { xml, findingAid } = await publishFindingAid(
      input.replace(`<${name}`, `<${name} ${INTERNAL}`),
    );
    expect(xml).toContain(start);
    expect(xml + JSON.stringify(findingAid.description)).not.toMatch(/Guide|Archive|example\.org/);
  });

  it.each(['ead', 'archdesc'])('on %s keeps the whole from the public', async (name) => {
    const input = ead2002(listing(c(did('a')))).replace(`<${name} `, `<${name} ${INTERNAL} `);
    const { findingAid, components, refusals } = await publishFindingAid(input);
    expect([findingAid, components]).toEqual([undefined, []]);
    expect(refusals).toEqual([expect.stringContaining(`<${name}> is marked ${INTERNAL}`)]);
  });

  it('lets no text through, wherever it stands', async () => {
    const rich =
      did(
        'T <emph>T</emph>',
        '<unitid>T</unitid><unitdate>T</unitdate><container>T</container><repository><corpname>T</corpname></repository>',
      ) +
      '<userestrict><p>T</p></userestrict><scopecontent><head>T</head><p>T</p><list><item>T</item></list></scopecontent>' +
      '<controlaccess><subject>T</subject></controlaccess>';
    const template = `${rich}<dsc>${c(rich + c(did('')) + c(rich + c(did(''))))}</dsc>`;
    await fc.assert(
      fc.asyncProperty(fc.infiniteStream(fc.noBias(fc.nat(5))), async (dice) => {
        const open = [];
        const marked = template.replace(/<\/\w+>|<\w+|T/g, (token) => {
          if (token === 'T') return open.includes(true) ? 'SECRET' : 'public';
          if (token.startsWith('</')) return (open.pop(), token);
          open.push(dice.next().value === 0);
          return open.at(-1) ? `${token} ${INTERNAL}` : token;
        });
        const published = await publishFindingAid(ead2002(marked));
        expect(JSON.stringify(published)).not.toContain('SECRET');
        // Nor is public text lost, but for a heading with nothing left under it.
        const count = (xml) => xml.match(/(?<!<head>)public\b/g)?.length;
        expect(count(published.xml)).toBe(count(marked));
      }),
      { numRuns: 20 },
    );
  });
});

describe('a withheld medium', () => {
  it('goes even when its address is too short to search for', async () => {
    const links =
      '<unitid>12</unitid><dao xlink:href="12"/><daogrp><resource/><daoloc xlink:href="13"/><arc/></daogrp>';
    const { xml } = await publishFindingAid(ead2002(did('a', links)));
    expect(body(xml)).toBe(did('a', '<unitid>12</unitid>'));
  });

  it('leaves its address nowhere, nor in what components inherit', async () => {
    const mentions = [
      (url) => `<p>See ${url}.</p>`,
      (url) => `<p><extref xlink:href="${url}" xlink:title="${url}">scan</extref></p>`,
      (url) => `<p altrender="${url}">${url.slice(0, 22)}<emph>${url.slice(22)}</emph></p>`,
      (url) => `<p>${url.slice(0, 22)}<![CDATA[${url.slice(22)}]]></p>`,
    ];
    const name = fc.stringMatching(/^[a-z\d][a-z\d_ ]{0,6}[a-z]$/);
    await fc.assert(
      fc.asyncProperty(name, fc.subarray(mentions, { minLength: 1 }), async (file, chosen) => {
        const url = `https://example.org/scans/${file}.jpg`;
        const unit = `${did(`Scan ${url}`, `<dao xlink:href="${url}"/>`)}<userestrict>${chosen.map((mention) => mention(url)).join('')}</userestrict>`;
        const published = await publishFindingAid(ead2002(listing(c(unit + c(did(''))))));
        expect(published.components).toHaveLength(2);
        expect(JSON.stringify(published) + rawText(parseXml(published.xml))).not.toMatch(
          /scans\/|\.jpg/,
        );
      }),
      { numRuns: 20 },
    );
  });
});
