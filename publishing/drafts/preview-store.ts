import type { Source } from '../../model/source.js';
import type { Tables } from '../../store/backend.js';
import { openWriteStore } from '../open.js';
import { recordsAsPublished } from './as-published.js';

/**
 * Makes a new SQLite store in which a draft is the only source, and is public. A curator's queries
 * are answered from there by the very code that answers the public's.
 */
export async function writePreviewStore(
  tables: Tables,
  draft: Source,
  path: string,
  signal?: AbortSignal,
): Promise<void> {
  const preview = await openWriteStore(path, { create: true });
  try {
    await preview.restore({ sources: [{ ...draft, isDraft: undefined }] });
    for await (const records of recordsAsPublished(tables, draft, signal)) {
      await preview.restore({ records, holdings: records.map(({ holding }) => ({ holding })) });
    }
  } finally {
    await preview.close();
  }
}
