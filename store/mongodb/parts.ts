import type { StoredPart } from '../../model/record.js';
import { PARTS_AT_ONCE } from '../read-store.js';
import { contentsOf } from './contents.js';
import { lookup, parse, type RecordRow } from './schema.js';
import type { Session } from './session.js';

type Place = Pick<RecordRow, '_id' | 'id' | 'parent' | 'position'>;

/** The live components of a finding aid, a batch of the cursor at a time. */
export async function* partsOf(session: Session, rootId: string): AsyncGenerator<StoredPart[]> {
  const root = lookup(rootId);
  const cursor = session.collection('records').find<Place>(
    { root, deleted: false },
    {
      projection: { id: 1, parent: 1, position: 1 },
      hint: 'root',
      batchSize: PARTS_AT_ONCE,
      session: session.session,
    },
  );
  try {
    while (await cursor.hasNext()) {
      const places = cursor.readBufferedDocuments();
      const fragments = await contentsOf(
        session,
        'fragment',
        places.map(({ _id }) => _id),
      );
      yield places.flatMap(({ id, parent = '', position = 0 }, at) => {
        const fragment = fragments[at];
        if (!fragment) return [];
        const { slot, xml } = parse<Pick<StoredPart, 'slot' | 'xml'>>(fragment);
        return { id, parentId: parent === root ? rootId : parent, slot, position, xml };
      });
    }
  } finally {
    await cursor.close();
  }
}
