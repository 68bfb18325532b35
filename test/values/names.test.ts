import { describe, expect, it } from 'vitest';
import { at } from '../formats/lido-records.js';
import { catalogueOf, valuesCase } from '../support/catalogue.js';
import { c, did, ead2002, listing } from '../support/ead.js';
import { dc } from '../support/records.js';
import { callSheaf } from '../support/call-sheaf.js';
import { dataset, object, objects, study } from './records.js';

describe("a name's qualifier", () => {
  it('is in GraphQL, the facet, oai_dc, the manifest and the export', async () => {
    const { nodes, server, manifest, store } = await catalogueOf(valuesCase('lido-attributed'));
    const creator = { value: 'Master of the Example Altar', qualifier: 'workshop of' };
    const name = 'Master of the Example Altar (workshop of)';
    const [painting] = await nodes('creators { value qualifier } metadata(prefix: "oai_dc")');
    expect(painting.creators).toEqual([creator]);
    expect(painting.metadata).toContain(`>${name}</dc:creator>`);
    expect(JSON.stringify((await manifest(painting)).metadata)).toContain(name);
    const { records } = await server.data(
      '{ records { facet(by: CREATOR) { values { value } } } }',
    );
    expect(records.facet.values).toEqual([{ value: name }]);

    const exported = async (format) =>
      (await callSheaf(['export', '--store', store.place, '--format', format])).stdout;
    const [header, line] = (await exported('csv')).split('\r\n');
    expect(line).toContain(`,${name},`);
    expect(header).toMatch(/,links,media,resourceType,dataProvider,landingPage,thumbnail$/);
    expect(line).toMatch(/,Example Museum,,https:\S+boats\.jpg$/);
    expect(JSON.parse(await exported('jsonl')).creators).toMatchObject([creator]);
  });

  it('is found in the name for display, unless that tells a biography', async () => {
    const qualifiers = {
      'Attributed to Anna Mill': 'Attributed to',
      'Mill, Anna (Werkstatt)': 'Werkstatt',
      'Painter, circle of Anna Mill': 'circle of',
      'Anna Mill, pupil of Berg': null,
      'Anna Mill': null,
    };
    const madeBy = (display) =>
      object(display, {
        descriptive: at(
          'eventWrap/eventSet/event',
          at('eventType/term', 'Production'),
          at(
            'eventActor',
            at('displayActorInRole', display),
            at('actorInRole/actor/nameActorSet/appellationValue', 'Anna Mill'),
          ),
        ),
      });
    const { nodes } = await catalogueOf(objects(...Object.keys(qualifiers).map(madeBy)));
    const found = await nodes('creators { qualifier }');
    expect(
      Object.fromEntries(found.map(({ title, creators }) => [title, creators[0].qualifier])),
    ).toEqual(qualifiers);
  });
});

it('the data provider is the institution that holds the item, and never a press', async () => {
  const published = (title, type, more = '') =>
    dataset(
      title,
      `<identifier identifierType="DOI">10.5072/${title}</identifier><publisher>Publisher</publisher><resourceType resourceTypeGeneral="${type}"/>${more}`,
    );
  const host =
    '<contributors><contributor contributorType="HostingInstitution"><contributorName>Host</contributorName></contributor></contributors>';
  const repository = 'repositoryWrap/repositorySet/repositoryName/legalBodyName/appellationValue';
  const { byTitle } = await catalogueOf({
    'book.xml': dc({ identifier: 'book', title: 'book', publisher: 'Press' }),
    'data.xml': published('data', 'Dataset'),
    'hosted.xml': published('hosted', 'Dataset', host),
    'article.xml': published('article', 'JournalArticle'),
    'study.xml': study('study', {
      citation: '<distStmt><distrbtr>Data Archive</distrbtr></distStmt>',
    }),
    'jug.xml': objects(object('jug', { identification: at(repository, 'Town Museum') })),
    'aid.xml': ead2002(listing(c(did('letter', '<repository>Church Archive</repository>')))),
  });
  expect(await byTitle('dataProvider')).toEqual({
    book: null,
    data: 'Publisher',
    hosted: 'Host',
    article: null,
    study: 'Data Archive',
    jug: 'Town Museum',
    'Harbour Board': 'Town Archive',
    letter: 'Church Archive',
  });
});
