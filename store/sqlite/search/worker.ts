import { parentPort, workerData } from 'node:worker_threads';
import { messageOf, SheafError, type ErrorCode } from '../../../model/errors.js';
import type { SearchQuery, SearchResult } from '../../search.js';
import { connect } from '../connection.js';
import { Columns } from './columns.js';
import { groupsOf } from './groups.js';
import { liveOnly, match } from './match.js';
import { pageOf, type Hits } from './order.js';

export interface WorkerData {
  path: string;
  /** Shared: not zero when the present query is no longer wanted. */
  cancelled: Int32Array;
}

export type Answer = Omit<SearchResult, 'page'> & { page?: Hits };
export type Reply = { answer: Answer } | { code?: ErrorCode; message: string };

const { path, cancelled } = workerData as WorkerData;
const db = connect(path, { readonly: true });
const columns = new Columns();

function check(): void {
  if (Atomics.load(cancelled, 0) !== 0) throw new SheafError('INTERRUPTED', 'cancelled');
}

function answer({ filter, page, total, groups }: SearchQuery): Answer {
  const reading = { db, check, change: db.number('SELECT max(change) FROM search_facts') ?? 0 };
  const scope = { columns, heads: columns.heads.refresh(reading), ...reading };
  const seqs = match(scope, filter);
  const live = filter.deleted === 'EXCLUDE' ? seqs : liveOnly(scope, seqs);
  return {
    page: page && pageOf(scope, seqs, page, filter.text),
    total: total ? seqs.length : undefined,
    groups: groups.map((query) => groupsOf(scope, live, query)),
  };
}

function reply(query: SearchQuery): Reply {
  try {
    return { answer: db.snapshot(() => answer(query)) };
  } catch (error) {
    if (error instanceof SheafError) return { code: error.code, message: error.message };
    return { message: (error instanceof Error && error.stack) || messageOf(error) };
  }
}

parentPort?.on('message', (query: SearchQuery | 'close') => {
  if (query === 'close') {
    db.close();
    parentPort?.close();
  } else parentPort?.postMessage(reply(query));
});
