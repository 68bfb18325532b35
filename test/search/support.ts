import { graphql } from 'graphql';
import { pino } from 'pino';
import { expect, onTestFinished } from 'vitest';
import { createContext } from '../../loaders/context.js';
import { publicSchema } from '../../server/graphql/schemas.js';
import { openSets } from '../../sets/open-sets.js';
import { newStore } from '../support/own-stores.js';
import { dc, record, response } from '../support/records.js';

/** `{ a: { title: 'A' } }` as a partner's list of Dublin Core records. */
export const described = (records, options?) =>
  response(
    Object.entries(records).map(([id, fields]) => record(id, dc(fields))),
    options,
  );

const PAGE = `query ($filter: RecordFilter, $sort: RecordSort, $first: Int = 500, $after: String) {
  records(filter: $filter, sort: $sort, first: $first, after: $after) {
    totalCount pageInfo { hasNextPage endCursor } nodes { identifier sourceIdentifier title }
  }
}`;

/** A new store holding `records`, behind the public schema. */
export async function searchable(
  kind,
  records?,
  { deletedRecord = 'persistent', ...setFiles } = {},
) {
  const store = await newStore(kind);
  if (records) await store.load(described(records));
  const sets = await openSets({ logger: pino({ level: 'silent' }), ...setFiles });
  onTestFinished(() => sets.close());
  const parts = { store: store.reader, sets, repository: { deletedRecord }, requestId: 'test' };
  const ask = (source, variableValues?) =>
    graphql({ schema: publicSchema(), source, variableValues, contextValue: createContext(parts) });
  async function data(query, variables?) {
    const result = await ask(query, variables);
    expect(result.errors).toBeUndefined();
    return result.data;
  }
  const page = async (variables) => (await data(PAGE, variables)).records;
  /** The partner's identifiers, in the list's order. */
  async function listed(filter, sort?) {
    const { nodes, totalCount } = await page({ filter, sort });
    expect(totalCount).toBe(nodes.length);
    return nodes.map((node) => node.sourceIdentifier);
  }
  return {
    ...store,
    can: store.reader.searchAbilities,
    data,
    page,
    listed,
    found: async (filter) => (await listed(filter)).sort(),
    async refusal(variables, query = PAGE) {
      const { originalError } = (await ask(query, variables)).errors[0];
      return `${originalError.code} ${originalError.message}`;
    },
    /** `[value, count]` for each bucket. */
    async facet(by, filter = {}) {
      const query = `query ($filter: RecordFilter) {
        records(filter: $filter) { facet(by: ${by}, first: 100) { values { value count } } } }`;
      const { records } = await data(query, { filter });
      return records.facet.values.map(({ value, count }) => [value, count]);
    },
  };
}
