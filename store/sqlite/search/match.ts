import type { Condition, SearchFilter } from '../../../search/query.js';
import { listedIds } from '../../terms.js';
import { DELETED, PUBLISHED, TOP_LEVEL, type Scope } from './columns.js';
import {
  classificationsInSet,
  readClassifications,
  seqsOfIds,
  sourceAxis,
} from './classifications.js';
import { having, keep } from './seqs.js';
import { matching } from './words.js';

const CHILDREN = 'SELECT seq FROM records WHERE parent_id = ?';
const DESCENDANTS = `WITH RECURSIVE below (id, seq) AS (
    SELECT id, seq FROM records WHERE parent_id = ?
    UNION SELECT r.id, r.seq FROM below JOIN records r ON r.parent_id = below.id
  ) SELECT seq FROM below`;

export function liveOnly({ heads }: Scope, seqs: Int32Array): Int32Array {
  return keep(seqs.slice(), (seq) => ((heads.flags[seq] ?? 0) & DELETED) === 0);
}

/** What the indexes on disk can tell. */
function candidates(scope: Scope, filter: SearchFilter): Int32Array {
  const { db } = scope;
  const ids = listedIds(filter);
  let seqs = filter.text && matching(scope, filter.text);
  for (const list of [
    ids && seqsOfIds(db, ids),
    filter.parentId === undefined ? undefined : db.column<number>(CHILDREN, filter.parentId),
    filter.withinId === undefined ? undefined : db.column<number>(DESCENDANTS, filter.withinId),
  ]) {
    const members = list && new Set(list);
    if (members) seqs = seqs ? keep(seqs, (seq) => members.has(seq)) : Int32Array.from(members);
  }
  return seqs ?? new Int32Array(scope.heads.size).map((_, seq) => seq);
}

const [OUT, IN, LOST_FORMAT] = [0, 1, 2];

/** By classification. Undefined when the filter asks nothing of it. */
function verdictsOn({ db }: Scope, { source, format, set }: SearchFilter): Uint8Array | undefined {
  if ((source ?? format ?? set) === undefined) return undefined;
  const classifications = readClassifications(db);
  const verdicts = new Uint8Array((classifications.at(-1)?.id ?? 0) + 1);
  for (const classification of classificationsInSet(db, classifications, set) ?? classifications) {
    if (source !== undefined && classification.source !== source) continue;
    if (format === undefined || classification.formats.includes(format))
      verdicts[classification.id] = IN;
    else if (classification.formerFormats.includes(format))
      verdicts[classification.id] = LOST_FORMAT;
  }
  return verdicts;
}

function headTest(scope: Scope, filter: SearchFilter): (seq: number) => boolean {
  const { heads } = scope;
  const { deleted, topLevel, from = -Infinity, until = Infinity } = filter;
  const verdicts = verdictsOn(scope, filter);
  const isDated = filter.from !== undefined || filter.until !== undefined;
  return (seq) => {
    const flags = heads.flags[seq] ?? 0;
    if ((flags & PUBLISHED) === 0) return false;
    const verdict = verdicts ? (verdicts[heads.classification[seq] ?? 0] ?? OUT) : IN;
    if (verdict === OUT) return false;
    const isDeleted = verdict === LOST_FORMAT || (flags & DELETED) !== 0;
    if (deleted !== 'INCLUDE' && isDeleted !== (deleted === 'ONLY')) return false;
    if (topLevel !== undefined && topLevel !== ((flags & TOP_LEVEL) !== 0)) return false;
    if (!isDated) return true;
    const datestamp = heads.datestamp[seq] ?? 0;
    return datestamp >= from && datestamp <= until;
  };
}

function meeting(scope: Scope, seqs: Int32Array, { facet, keys, not }: Condition): Int32Array {
  let has: (seq: number) => boolean;
  if (facet === 'source') {
    const axis = sourceAxis(scope, seqs);
    has = having(axis, new Set(keys.map((key) => axis.values.indexOf(key))));
  } else {
    const axis = scope.columns.facet(facet, scope);
    has = having(axis, new Set(keys.map((key) => axis.bucketOf(key))));
  }
  return keep(seqs, not ? (seq) => !has(seq) : has);
}

function overlapping(
  scope: Scope,
  seqs: Int32Array,
  { from = -Infinity, to = Infinity }: NonNullable<SearchFilter['years']>,
): Int32Array {
  const { values, starts, lists } = scope.columns.facet('year', scope);
  const firstYears = values.map((year) => (year === null ? NaN : Number(year)));
  const lastYears = scope.columns.lastYears.refresh(scope).years;
  return keep(seqs, (seq) => {
    const first = firstYears[lists[(starts[seq] ?? 0) + 1] ?? 0] ?? NaN;
    return first <= to && Math.max(first, lastYears[seq] ?? first) >= from;
  });
}

/** The numbers of the records that a filter selects. With a text, they ascend. */
export function match(scope: Scope, filter: SearchFilter): Int32Array {
  const { conditions = [], years } = filter;
  let seqs = keep(candidates(scope, filter), headTest(scope, filter));
  if (years) seqs = overlapping(scope, seqs, years);
  if (conditions.length > 0) seqs = liveOnly(scope, seqs);
  for (const condition of conditions) {
    scope.check();
    seqs = meeting(scope, seqs, condition);
  }
  return seqs;
}
