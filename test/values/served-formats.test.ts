import { expect, test } from 'vitest';
import { catalogueOf, valuesCase } from '../support/catalogue.js';

const CC0 = 'creativecommons.org/publicdomain/zero/1.0/';

test.each([
  ['datacite-funded', 'oai_datacite', ['101000001<', '"Issued">2021<', 'semantics/openAccess"']],
  ['ddi-subtitle', 'oai_ddi25', ['Second wave</subTitl>']],
  ['ddi-licence', 'oai_ddi25', [CC0, 'Ask the depositor before linking.</specPerm>']],
  ['ddi-licence', 'oai_dc', [`${CC0}</dc:rights>`]],
])('%s loses nothing in %s', async (name, prefix, expected) => {
  const { nodes } = await catalogueOf(valuesCase(name));
  const [{ metadata }] = await nodes(`metadata(prefix: "${prefix}")`);
  for (const part of expected) expect(metadata).toContain(part);
});

test("a study's subtitle is among its titles, and can be searched", async () => {
  const { server } = await catalogueOf(valuesCase('ddi-subtitle'));
  const query = '{ records(filter: { text: "wave" }) { nodes { titles { value } } } }';
  expect((await server.data(query)).records.nodes).toEqual([
    { titles: [{ value: 'Harbour Workers Survey' }, { value: 'Second wave' }] },
  ]);
});
