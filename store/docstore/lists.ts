import {
  isObject,
  readStudyDocument,
  type JsonObject,
  type StudyDocument,
} from '../../formats/docstore/document.js';
import { messageOf, SheafError } from '../../model/errors.js';
import type { RecordFilter } from '../../model/filter.js';
import { distinct, slicesOf } from '../../model/lists.js';
import type { Header } from '../../model/record.js';
import { SET_SPEC_PART } from '../../model/set-spec.js';
import type { PageQuery } from '../read-store.js';
import type { Call, DocStoreClient, Received } from './client.js';
import { branchesOf, isSelected, LANGUAGE, partsOf, selectionOf } from './filters.js';
import type { Monitor } from './monitor.js';
import type { SourceNamer } from './records.js';
import { KEY, MOST_IDENTIFIERS, scan, type Branch } from './scan.js';
import type { Survey } from './survey.js';

const CURSOR_MARK = 'id:';

/** What a request needs to reach the DocStore. All but `call` is shared with other requests. */
export interface RequestContext {
  client: DocStoreClient;
  monitor: Monitor;
  survey: Survey;
  nameOf: SourceNamer;
  call: Call;
}

interface Reading<Result> {
  /** Conditions that a `RecordFilter` has no words for. */
  also?: JsonObject;
  fields: readonly string[];
  make(document: StudyDocument): Result;
  confirmEnd?: boolean;
}

export const cursorOf = ({ id }: Header): string => CURSOR_MARK + id;

/** A sources file gives only names that fit a setSpec. Any other spells out its own URL. */
export async function urlsOf(
  { survey, nameOf, call }: RequestContext,
  names: string[],
): Promise<string[]> {
  const known = names.some((name) => SET_SPEC_PART.test(name)) ? await survey.baseUrls(call) : [];
  const urls = distinct([...known, ...names.flatMap((name) => [name, `https://${name}`])]);
  return urls.filter((url) => names.includes(nameOf(url)));
}

function read<Result>(
  { json, key }: Received,
  reading: Reading<Result>,
  monitor: Monitor,
): Result | undefined {
  try {
    const document = readStudyDocument(json);
    const result = reading.make(document);
    if (document.malformed.length > 0) {
      monitor.malformed('served', document.id, `wrong shape: ${document.malformed.join(', ')}`);
    }
    return result;
  } catch (error) {
    const name = key ?? `_id ${JSON.stringify(isObject(json) && json._id)}`;
    monitor.malformed('skipped', name, messageOf(error));
    return undefined;
  }
}

/** Reads one record beyond the page, so that a page which promises more is never the last. */
export async function readPage<Result extends Header>(
  context: RequestContext,
  { filter, limit, after }: PageQuery,
  reading: Reading<Result>,
): Promise<{ found: Result[]; hasMore: boolean }> {
  if (after !== undefined && !after.startsWith(CURSOR_MARK)) {
    throw new SheafError('BAD_CURSOR', 'the cursor was not given by this store');
  }
  const found: Result[] = [];
  const selection = await selectionOf(filter, (names) => urlsOf(context, names));
  if (!selection) return { found, hasMore: false };
  const { conditions, ids } = selection;
  const branches = (round: number): Branch[] =>
    branchesOf(filter, reading.fields, round).map((branch) => ({
      ...branch,
      filter: { ...conditions, ...reading.also, ...branch.filter },
    }));
  const documents = scan(context.client, context.call, {
    branches,
    ids,
    after: after?.slice(CURSOR_MARK.length),
    wanted: () => limit + 1 - found.length,
    // A list by date spends both of a page's requests on its first round.
    confirmEnd: reading.confirmEnd && branches(0).length === 1 ? 'first' : undefined,
  });
  for await (const received of documents) {
    const result = read(received, reading, context.monitor);
    if (!result || !isSelected(result, filter)) continue;
    if (found.length === limit) return { found, hasMore: true };
    found.push(result);
  }
  return { found, hasMore: false };
}

export async function countList(context: RequestContext, filter: RecordFilter): Promise<number> {
  const { client, survey, call } = context;
  const selection = await selectionOf(filter, (names) => urlsOf(context, names));
  if (!selection) return 0;
  const { conditions, ids } = selection;
  if (filter.set?.by === 'language' && filter.set.language === undefined) {
    conditions[LANGUAGE] = { $in: await survey.languages(call) };
  }
  const ranges = ids
    ? Array.from(slicesOf(ids, MOST_IDENTIFIERS), ($in) => ({ [KEY]: { $in } }))
    : [{}];
  const counts = partsOf(filter).flatMap((branch) =>
    ranges.map((range) => client.count({ ...conditions, ...branch, ...range }, call)),
  );
  return (await Promise.all(counts)).reduce((sum, count) => sum + count, 0);
}
