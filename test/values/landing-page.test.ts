import { describe, expect, it } from 'vitest';
import { at, CC_BY, stating } from '../formats/lido-records.js';
import { catalogueOf, valuesCase } from '../support/catalogue.js';
import { c, did, ead2002, listing } from '../support/ead.js';
import { dc, record, response } from '../support/records.js';
import { dataset, object, objects, study } from './records.js';

const SITE = 'https://repository.example.org';
const PAGE = `${SITE}/items/7`;
const DOI = 'https://doi.org/10.5072/a.7';
const HANDLE = 'https://hdl.handle.net/20.500.1/7';
const ARK = 'https://n2t.net/ark:/99999/fk4a';

describe('the landing page', () => {
  it('of Dublin Core is its Handle, ARK or URN, then its page, then its DOI', async () => {
    const cases = [
      [{ identifier: [DOI, PAGE, HANDLE] }, HANDLE],
      [{ identifier: [DOI, PAGE] }, PAGE],
      [{ identifier: [PAGE, 'hdl:20.500.1/7'] }, HANDLE],
      [{ identifier: 'info:hdl/20.500.1/7' }, HANDLE],
      [{ identifier: [PAGE, 'ark:/99999/fk4a'] }, ARK],
      [{ identifier: [DOI, 'URN:NBN:fi-fe2020'] }, 'https://urn.fi/URN:NBN:fi-fe2020'],
      [{ identifier: 'urn:nbn:de:1-7' }, 'https://nbn-resolving.org/urn:nbn:de:1-7'],
      [{ identifier: [PAGE, `${SITE}/handle/1/7`] }, `${SITE}/handle/1/7`],
      [{ identifier: '10.5072/a.7' }, DOI],
      [{ identifier: 'DOI: 10.5072/a.7' }, DOI],
      [{ identifier: 'info:doi/10.5072/a.7' }, DOI],
      [{ relation: 'info:eu-repo/semantics/altIdentifier/doi/10.5072/a.7' }, DOI],
      [{ identifier: 'http://dx.doi.org/10.5072%2Fa.7' }, DOI],
      [{ identifier: 'doi:10.5072/a#7' }, 'https://doi.org/10.5072/a%237'],
      [{ identifier: 'Mill, A. (2001). Tides. doi:10.5072/a.7.' }, DOI],
      [{ identifier: `URI: ${PAGE}` }, PAGE],
      [{ identifier: ['https://publisher.example.com/', PAGE] }, PAGE],
      [{}, HANDLE, 'hdl:20.500.1/7'],
      [{}, DOI, 'oai:journal.example.org:10.5072/a.7'],
      // EPrints
      [
        { identifier: `${SITE}/7/1/a.pdf`, relation: [DOI, `${SITE}/6/`, `${SITE}/7/`] },
        `${SITE}/7/`,
      ],
      [{ relation: `${SITE}/8/` }, `${SITE}/8/`, 'oai:repository.example.org:8'],
      // Never a file, a preview, another scheme or another work's page.
      [{ identifier: [`${SITE}/a.pdf`, DOI] }, DOI],
      [{ identifier: [`${SITE}/cgi/viewcontent.cgi?article=7`, PAGE] }, PAGE],
      [{ identifier: `${SITE}/bitstream/1/7/1` }, null],
      [{ identifier: `${SITE}/items/7/thumbnail`, rights: CC_BY }, null],
      [{ identifier: ['javascript:alert(1)', 'ftp://example.org/7', 'urn:isbn:123'] }, null],
      [{ relation: [HANDLE, DOI, PAGE], source: PAGE }, null],
    ];
    const { byTitle } = await catalogueOf(
      response(
        cases.map(([fields, , id], n) => record(id ?? `r${n}`, dc({ title: n, ...fields }))),
      ),
    );
    expect(await byTitle('landingPage')).toEqual({ ...cases.map(([, page]) => page) });
  });

  it('is made from a bare DOI', async () => {
    const { byTitle } = await catalogueOf(valuesCase('dc-doi'));
    expect(await byTitle('landingPage')).toEqual({
      'Tide tables': 'https://doi.org/10.5072/tides.7',
    });
  });

  it('of DataCite and DDI is the primary identifier, and of LIDO the page for people', async () => {
    const infoLink = (url, attribute = '') => at(`recordInfoSet/recordInfoLink${attribute}`, url);
    const { byTitle } = await catalogueOf({
      'dataset.xml': dataset(
        'dataset',
        `<identifier identifierType="DOI">10.5072/a.7</identifier><alternateIdentifiers><alternateIdentifier alternateIdentifierType="Handle">${HANDLE}</alternateIdentifier></alternateIdentifiers>`,
      ),
      'study.xml': study('study', {
        titleStatement: '<IDNo agency="da|ra">doi:10.5072/a.7</IDNo>',
        citation: `<holdings URI="${PAGE}"/>`,
      }),
      'home.xml': study('home', { citation: `<holdings URI="${SITE}"/>` }),
      'objects.xml': objects(
        object('object', {
          recordWrap:
            at('recordRights', stating(CC_BY)) +
            infoLink(`${SITE}/lido/7`, ' formatResource="xml"') +
            infoLink(PAGE),
        }),
      ),
    });
    expect(await byTitle('landingPage')).toEqual({
      dataset: DOI,
      study: DOI,
      home: null,
      object: PAGE,
    });
  });

  it('of a finding aid is the ARK beside its reference code', async () => {
    const { nodes } = await catalogueOf(valuesCase('ead-ark-beside-code'));
    expect(await nodes('landingPage archivalUnit { unitIds }')).toMatchObject([
      {
        landingPage: 'https://n2t.example.org/ark:/99999/fk4hb12',
        archivalUnit: { unitIds: ['HB 12'] },
      },
    ]);
  });

  it("of a component is its own, else its finding aid's, and never a withheld scan's", async () => {
    const { byTitle } = await catalogueOf(
      ead2002(
        listing(
          c(did('own', '<unitid>ark:/99999/fk4a</unitid>')),
          c(did('plain')),
          c(did('scanned', `<unitid>hdl:20.500.1/7</unitid><dao xlink:href="${HANDLE}"/>`)),
        ),
      ),
    );
    const findingAid = 'https://example.org/aids/7';
    expect(await byTitle('landingPage')).toMatchObject({
      own: ARK,
      plain: findingAid,
      scanned: findingAid,
    });
  });
});
