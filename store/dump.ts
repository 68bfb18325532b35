import type { Slice } from './backend.js';
import type { Snapshot } from './read-store.js';

/**
 * A slice of records, and then the earlier parts of any finding aid among them that is in the
 * middle of an update. Its XML is served from those until the update is whole.
 */
export async function* withEarlierParts(
  slice: Slice,
  earlierPartsOf: Snapshot['earlierParts'],
): AsyncGenerator<Slice> {
  yield slice;
  for (const { head } of slice.records ?? []) {
    if (!head.incomplete?.keepsEarlierXml) continue;
    for await (const parts of earlierPartsOf(head.id)) {
      if (parts.length > 0) yield { earlierParts: { rootId: head.id, parts } };
    }
  }
}
