import { parentPort, workerData } from 'node:worker_threads';
import { messageOf, SheafError, type ErrorCode } from '../../../model/errors.js';
import type { SearchQuery, SearchResult } from '../../search.js';
import { connect } from '../connection.js';
import { Columns, type Reading } from './columns.js';
import { groupsOf } from './groups.js';
import { liveOnly, match } from './match.js';
import { pageOf, type Hits } from './order.js';
import { Vocabulary } from './vocabulary.js';
import { wordTables } from './word-tables.js';

export interface WorkerData {
  path: string;
  /** Shared: not zero when the present query is no longer wanted. */
  cancelled: Int32Array;
}

/** A search, or a look-up of the words that start in some ways. */
export type Question = SearchQuery | { starts: string[] };
export type Answer = Omit<SearchResult, 'page'> & { page?: Hits; words?: string[] };
export type Reply = { answer: Answer } | { code?: ErrorCode; message: string };

const { path, cancelled } = workerData as WorkerData;
const db = connect(path, { readonly: true });
const columns = new Columns();
const vocabulary = new Vocabulary(db);

function check(): void {
  if (Atomics.load(cancelled, 0) !== 0) throw new SheafError('INTERRUPTED', 'cancelled');
}

function search(reading: Reading, { filter, page, total, groups }: SearchQuery): Answer {
  const heads = columns.heads.refresh(reading);
  const scope = {
    columns,
    heads,
    wordTables: wordTables(db),
    found: new Map<string, Int32Array>(),
    ...reading,
  };
  const text = filter.text && vocabulary.expand(reading, filter.text);
  const seqs = match(scope, { ...filter, text });
  const live = filter.deleted === 'EXCLUDE' ? seqs : liveOnly(scope, seqs);
  return {
    page: page && pageOf(scope, seqs, page, text),
    total: total ? seqs.length : undefined,
    groups: groups.map((query) => groupsOf(scope, live, query)),
  };
}

function answer(question: Question): Answer {
  const reading = { db, check, change: db.number('SELECT max(change) FROM search_facts') ?? 0 };
  if ('filter' in question) return search(reading, question);
  return { words: vocabulary.startingWith(reading, question.starts), groups: [] };
}

function reply(query: Question): Reply {
  try {
    return { answer: db.snapshot(() => answer(query)) };
  } catch (error) {
    if (error instanceof SheafError) return { code: error.code, message: error.message };
    return { message: (error instanceof Error && error.stack) || messageOf(error) };
  }
}

parentPort?.on('message', (query: Question | 'close') => {
  if (query === 'close') {
    db.close();
    parentPort?.close();
  } else parentPort?.postMessage(reply(query));
});
