import { join } from 'node:path';
import { getNamedType, isLeafType } from 'graphql';
import { expect, onTestFinished, test } from 'vitest';
import { publicSchema } from '../../server/graphql/schemas.js';
import { openReadStore } from '../../store/open.js';
import { serve } from '../graphql/support.js';
import { callSheaf } from '../support/call-sheaf.js';
import { corpusPath } from '../support/shared.js';
import { tempFolder } from '../support/sheaf.js';

/** Every field that needs no argument and leads to no other record. */
function everyField(type) {
  return Object.values(type.getFields())
    .filter((field) => field.args.length === 0 && getNamedType(field.type).name !== 'Record')
    .map(({ name, type: inner }) =>
      isLeafType(getNamedType(inner)) ? name : `${name} { ${everyField(getNamedType(inner))} }`,
    )
    .join(' ');
}

test.each(['ddi25', 'ddi3', 'oai_dc', 'datacite', 'lido', 'ead'])(
  'every field of every record in %s fits its type',
  async (folder) => {
    const cwd = tempFolder();
    await callSheaf(['import', corpusPath(folder), '--source', folder], { cwd });
    const store = await openReadStore(join(cwd, 'sheaf.db'));
    onTestFinished(() => store.close());
    const sheaf = await serve(store);
    const query = `query ($after: String) { records(first: 100, after: $after) {
    totalCount pageInfo { hasNextPage endCursor } nodes { title ${everyField(publicSchema().getType('Record'))} }
  } }`;
    let [page, titled] = [undefined, 0];
    do {
      page = (await sheaf.data(query, { after: page?.pageInfo.endCursor })).records;
      titled += page.nodes.filter(({ title }) => title).length;
    } while (page.pageInfo.hasNextPage);
    expect(titled).toBeGreaterThan(0);
    expect(titled).toBe(page.totalCount);
  },
);
