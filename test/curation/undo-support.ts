import { diff } from '../../curation/kept-runs.js';
import { rekey } from '../../curation/rekey/rekey.js';
import { undo } from '../../curation/undo.js';
import { response } from '../support/records.js';
import { curatedStore } from './support.js';

/** `curatedStore`, with a partner whose runs can be shown, undone and rekeyed. */
export async function undoableStore(kind?) {
  const store = await curatedStore(kind);
  const source = 'partner';
  return {
    ...store,
    send: (records, options?) => store.load(response(records), options),
    diff: (run?) => diff(store.writer.tables, { source, run }),
    undo: (order = {}, signal?) => (store.tick(), undo(store.writer, { source, ...order }, signal)),
    rekey: (order) => (store.tick(), rekey(store.writer, { source, ...order })),
    /** All that the public sees of the live records but their datestamps, by the partner's identifier. */
    async published() {
      const seen = {};
      for (const record of await store.records({ deleted: 'EXCLUDE' })) {
        const { id, body, formats, parentId } = record;
        const xml = [];
        for (const format of formats) xml.push(await store.xml(id, format));
        seen[record.sourceIdentifier] = { id, body, formats, parentId, xml };
      }
      return seen;
    },
  };
}
