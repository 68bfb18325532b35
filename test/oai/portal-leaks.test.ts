import { expect, it } from 'vitest';
import { artefact, IN_COPYRIGHT, unit } from '../curation/support.js';
import { at } from '../formats/lido-records.js';
import { mappedSource } from '../support/mapped-source.js';
import { expectNoLeak } from '../support/no-leak.js';
import { findingAid } from '../support/records.js';

/** An operator's rules give each record all that the three portals ask for. */
async function settingsForPortals() {
  const added = {
    creators: 'Berg, Aino',
    publishers: 'Harbour Press',
    dates: '1931',
    types: 'Image',
    dataProvider: 'Harbour Museum',
    landingPage: 'https://museum.example.org/page',
    rights: 'info:eu-repo/semantics/openAccess',
  };
  const rules = Object.entries(added).map(([add, value]) => ({ add, value }));
  const source = await mappedSource({ rules }, { 'in.xml': artefact('a', IN_COPYRIGHT) });
  await source.load('in.xml');
  return (await source.writer.tables.sources())[0].settings;
}

const lido = (image, rights) =>
  artefact('a', rights, {
    image,
    identification: at(
      'objectDescriptionWrap/objectDescriptionSet/descriptiveNoteValue',
      `See ${image}`,
    ),
    recordWrap: at('recordInfoSet/recordInfoLink', image),
  });

const ead = (image, rights) =>
  findingAid('aid', 'Fonds', unit('a', rights, { image })).replace(
    '<dsc>',
    `<scopecontent><p>See ${image}</p></scopecontent><dsc>`,
  );

it.each([
  ['LIDO', lido, 1],
  ['EAD', ead, 2],
])(
  "lets no gated medium of %s into a portal's list, a page or a sitemap",
  async (_, make, recordsEach) => {
    const records = await expectNoLeak(
      (address, rights) => make(address, rights.startsWith('http') ? rights : IN_COPYRIGHT),
      { settings: await settingsForPortals(), recordsEach },
    );
    const gated = records.filter(({ body }) => body.tier.statement === IN_COPYRIGHT);
    expect(gated.length).toBeGreaterThan(0);
    for (const { formats } of gated) {
      expect(formats).toEqual(expect.arrayContaining(['edm', 'oai_openaire', 'datacite']));
    }
  },
);
