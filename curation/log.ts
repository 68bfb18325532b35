import type { Action, Signature } from '../model/log.js';
import { formatTime } from '../model/time.js';
import type { Tables } from '../store/backend.js';
import { Sources } from './sources.js';

// The log of who did what.

export interface SignatureView {
  author?: string;
  /** Empty if none was given. */
  reason: string;
  at: string;
}

export interface LogView extends SignatureView {
  id: number;
  action: Action;
  summary: string;
  source?: string;
  /** Ours, when it was about one record. */
  identifier?: string;
}

/** Every condition given must hold. */
export interface LogFilter {
  source?: string;
  author?: string;
  action?: Action;
}

const STEP = 200;

const viewOf = ({ author, reason = '', at }: Signature): SignatureView => ({
  author,
  reason,
  at: formatTime(at),
});

export const viewOfSignature = (signature: Signature | undefined): SignatureView | undefined =>
  signature && viewOf(signature);

/** Newest first, from the one before `before`. */
export async function* listLog(
  tables: Tables,
  filter: LogFilter,
  before?: number,
): AsyncGenerator<LogView> {
  const sources = await Sources.of(tables);
  const query = { sourceId: sources.idOf(filter.source), before, limit: STEP };
  const author = filter.author?.toLowerCase();
  for (let page = await tables.log(query); page.length > 0;) {
    for (const entry of page) {
      const { id, action, summary, sourceId, recordId } = entry;
      if (author !== undefined && entry.author?.toLowerCase() !== author) continue;
      if ((filter.action ?? action) !== action) continue;
      const source = sourceId === undefined ? undefined : sources.numbered(sourceId).name;
      yield { id, action, summary, source, identifier: recordId, ...viewOf(entry) };
    }
    page = await tables.log({ ...query, before: page.at(-1)?.id });
  }
}
