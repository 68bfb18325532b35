import { portalWriterFor } from '../formats/portals/index.js';
import { PortalRecord } from '../formats/portals/portal-record.js';
import type { PortalWriter } from '../formats/portals/portal-writer.js';
import { writeProvenance } from '../formats/provenance.js';
import { containersOf, type Item } from '../model/record.js';
import { servedIdentifier, type Repository } from '../model/repository.js';
import type { ItemPage, ItemQuery, ReadStore, StoredRecord } from '../store/read-store.js';
import { readItems, type IdScope } from './finding-aids.js';

function portalItem(writer: PortalWriter, stored: StoredRecord, repository: Repository): Item {
  const { id, datestamp, languages, openaire, source, baseUrl } = stored;
  const { body, sourceIdentifier, parentId } = stored;
  const item: Item = { id, datestamp, deleted: true, languages, openaire, source, baseUrl };
  // A record that no longer qualifies is still in the list, as a deleted header.
  if (!body || !stored.formats.includes(writer.prefix)) return item;
  const serving = { identifier: servedIdentifier(id, repository), provider: repository.name };
  const metadata = writer.write(new PortalRecord({ body, sourceIdentifier, parentId }), serving);
  item.deleted = false;
  item.rendering = {
    containers: containersOf(metadata, writeProvenance(body.provenance)),
    ids: [],
  };
  return item;
}

/** A page of records in one format. The portals' formats are written here, from the stored bodies. */
export async function servedItems(
  store: ReadStore,
  repository: Repository,
  query: ItemQuery,
  idScope: IdScope,
): Promise<ItemPage> {
  const writer = query.renderings ? portalWriterFor(query.filter.format) : undefined;
  if (!writer) return readItems(store, query, idScope);
  const { entries, hasMore } = await store.list(query);
  return {
    items: entries.map(({ record }) => portalItem(writer, record, repository)),
    next: hasMore ? entries.at(-1)?.key : undefined,
  };
}
