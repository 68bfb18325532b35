import { describe, it } from 'vitest';
import { expectNoLeak } from '../support/no-leak.js';
import { bundle, digitalCommons, dim, openaire, qdc, xoai } from '../support/repositories.js';

const inProse = (address) => `The scan is at ${address} and elsewhere.`;

const inElements = (names, address, rights) =>
  names.map((name) => `<${name}>${address}</${name}>`).join('') +
  `<dc:description>${inProse(address)}</dc:description><dc:rights>${rights}</dc:rights>`;

const inFields = (address, rights) => ({
  'dc.description.abstract': inProse(address),
  'dc.rights.uri': rights,
});

describe('no withheld address leaks', () => {
  it.each([
    [
      'qualified Dublin Core',
      (...given) => qdc(inElements(['dc:identifier', 'dcterms:hasFormat'], ...given)),
    ],
    [
      "a hub's terms",
      (...given) => qdc(inElements(['edm:isShownBy', 'edm:preview', 'dc:source'], ...given)),
    ],
    [
      'Digital Commons',
      (...given) => digitalCommons(inElements(['dc:identifier', 'dc:relation.hasPart'], ...given)),
    ],
    [
      'dim',
      (address, rights) => dim({ ...inFields(address, rights), 'dc.identifier.url': address }),
    ],
    [
      'xoai',
      (address, rights) =>
        xoai(inFields(address, rights), bundle('ORIGINAL', { name: 'scan', url: address })),
    ],
    [
      'OpenAIRE',
      (...given) => openaire(inElements(['file', 'd:alternateIdentifier', 'dc:source'], ...given)),
    ],
  ])('from %s', (_, recordWith) => expectNoLeak(recordWith));
});
