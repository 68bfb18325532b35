import { readFileSync } from 'node:fs';
import { serve } from '../graphql/support.js';
import { newStore } from './own-stores.js';

/** A file of `test/fixtures/cases/values`. */
export const valuesCase = (name) =>
  readFileSync(new URL(`../fixtures/cases/values/${name}.xml`, import.meta.url), 'utf8');

/** Imports one document, or files by name, into a new store, and serves it in this process. */
export async function catalogueOf(files, settings = {}) {
  const store = await newStore();
  await store.load(files, { settings });
  const server = await serve(store.reader);

  async function nodes(fields) {
    const query = `{ records(first: 200) { nodes { identifier sourceIdentifier title ${fields} } } }`;
    return (await server.data(query)).records.nodes;
  }

  return {
    store,
    server,
    nodes,
    /** The value of one field, by each record's title. */
    byTitle: async (field) =>
      Object.fromEntries((await nodes(field)).map((node) => [node.title, node[field]])),
    /** A record's IIIF manifest, or the error that says that it has none. */
    manifest: async ({ identifier }) =>
      (await fetch(`${server.origin}/iiif/${encodeURIComponent(identifier)}/manifest`)).json(),
  };
}
