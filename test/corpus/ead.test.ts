import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseXml } from '../../xml/reader.js';
import { children, first } from '../../xml/tree.js';
import { serialize } from '../../xml/write.js';
import { c, CONTROL, did, ead2002, ead3, publishFindingAid } from '../support/ead.js';
import { corpusFacts, corpusPath, firstTitleOf, schemaErrors } from '../support/shared.js';

const files = corpusFacts().filter(({ kind }) => kind === 'ead');
const load = (file) => readFileSync(corpusPath(file));
const descendants = (element) => children(element).flatMap((each) => [each, ...descendants(each)]);

/** Invalid as they came, by misplaced elements or unknown codes. Other invalid files are mended. */
const BEYOND_MENDING = /aspace-getrecord|ead3-s0001|cegesoma|museum-prague|nlm-alpha/;

describe('real finding aids', () => {
  it.each(files)('$file gives the expected facts', async (facts) => {
    const bytes = load(facts.file);
    const { findingAid, components, xml, refusals } = await publishFindingAid(bytes);
    if (/<archdesc[^>]*audience=.internal/.test(bytes.toString('latin1'))) {
      expect(refusals).toEqual([expect.stringContaining('audience="internal"')]);
      expect(components).toEqual([]);
      return;
    }
    expect(findingAid.sourceIdentifier).toBe(facts.first_identifier);
    expect(refusals).toEqual([]);
    expect(findingAid.description.titles[0].value).toEqual(
      firstTitleOf(facts) || expect.any(String),
    );
    const count = Number(facts.ead_components);
    expect(new Set(components.map(({ key }) => key)).size).toBe(count);
    expect(components.filter(({ description }) => !description.titles[0]?.value)).toEqual([]);
    expect(xml.match(/<c(?:\d\d)?[ >]/g) ?? []).toHaveLength(count);
    expect(xml).not.toMatch(/sheaf-slot|audience="internal"/);
    if (facts.passes_validate === 'yes' || !BEYOND_MENDING.test(facts.file))
      expect(schemaErrors(xml)).toEqual([]);
  });
});

describe('validity once elements are marked internal', () => {
  const everyWrapper3 = ead3(
    did(
      'Mill',
      '<daoset><dao daotype="derived"/><dao daotype="derived"/><descriptivenote><p>a</p></descriptivenote></daoset>' +
        '<unitdatestructured><dateset><datesingle>1900</datesingle><daterange><fromdate>1901</fromdate></daterange></dateset></unitdatestructured>' +
        '<repository><corpname><part>a</part></corpname><address><addressline>a</addressline></address></repository>' +
        '<langmaterial><languageset><language/><script/></languageset><descriptivenote><p>a</p></descriptivenote></langmaterial>' +
        `<physdescset>${'<physdescstructured coverage="part" physdescstructuredtype="carrier"><quantity>1</quantity><unittype>box</unittype></physdescstructured>'.repeat(2)}</physdescset>`,
    ) +
      '<bioghist><head>a</head><chronlist><chronitem><datesingle>1900</datesingle><chronitemset><geogname><part>a</part></geogname><event>a</event></chronitemset></chronitem></chronlist>' +
      '<list><listhead><head01>a</head01></listhead><defitem><label>a</label><item>a</item></defitem></list></bioghist>' +
      '<index><p>a</p><indexentry><subject><part>a</part></subject><ptrgrp><ptr target="one"/></ptrgrp></indexentry></index>' +
      `<dsc><thead><row><entry>a</entry></row></thead>${c(`${did('a')}<thead><row><entry>a</entry></row></thead>${c(did('b'), 'id="one"')}`)}</dsc>`,
    CONTROL,
  );

  it.each([
    ['a finding aid with every kind of EAD3 wrapper', async () => everyWrapper3],
    ...['enumerated-c-kitchen-sink', 'ead3-princeton-c1571'].map((name) => [
      name,
      async () => (await publishFindingAid(load(`ead/${name}.xml`))).xml,
    ]),
  ])(
    '%s stays valid',
    async (_name, source) => {
      const valid = await source();
      expect(schemaErrors(valid)).toEqual([]);
      const marking = fc.tuple(
        fc.integer({ min: 2, max: 12 }),
        fc.infiniteStream(fc.noBias(fc.nat())),
      );
      await fc.assert(
        fc.asyncProperty(fc.noShrink(marking), async ([oneIn, numbers]) => {
          const root = parseXml(valid);
          // With no title at all, it would be quarantined.
          const title = first(root, 'archdesc/did/unittitle');
          const spared = [title, title.parent];
          for (const element of descendants(root)) {
            if (
              /^(?:archdesc|eadid|recordid)$/.test(element.local) ||
              spared.includes(element) ||
              numbers.next().value % oneIn !== 0
            )
              continue;
            element.attributes = { ...element.attributes, audience: 'internal' };
          }
          expect(schemaErrors((await publishFindingAid(serialize(root))).xml)).toEqual([]);
        }),
        { numRuns: 10 },
      );
    },
    120_000,
  );
});

describe('validity once media are withheld', () => {
  const url = 'https://example.org/scans/1.jpg';
  it.each([
    [
      'a did of one dao',
      ead2002(`${did('a')}<dsc>${c(`<did><head>a</head><dao xlink:href="${url}"/></did>`)}</dsc>`),
    ],
    [
      'a note of one dao',
      ead2002(`${did('a')}<odd><head>a</head><dao xlink:href="${url}"/></odd>`),
    ],
    [
      'a daogrp',
      ead2002(
        did('a', `<daogrp><daodesc><p>a</p></daodesc><daoloc xlink:href="${url}"/></daogrp>`),
      ),
    ],
    [
      'a locator elsewhere',
      ead2002(
        `${did('a', `<dao xlink:href="${url}"/>`)}<odd><p><linkgrp><extrefloc xlink:href="${url}"/></linkgrp></p></odd>`,
      ),
    ],
    [
      'a daoset',
      ead3(
        did('a', `<daoset><dao daotype="derived" href="${url}"/><dao daotype="derived"/></daoset>`),
      ),
    ],
  ])('%s stays valid', async (_name, input) => {
    const { xml } = await publishFindingAid(input);
    expect([schemaErrors(input), schemaErrors(xml)]).toEqual([[], []]);
    expect(xml).not.toContain('scans/1');
  });
});
