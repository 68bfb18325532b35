import type { SetSelection } from '../../../model/filter.js';
import type { GroupQuery } from '../../search.js';
import { classificationTerms } from '../../terms.js';
import type { Connection } from '../connection.js';
import { LIST, type Classification } from '../rows.js';
import { setTerms } from '../selection.js';
import type { Axis, Scope } from './columns.js';

// A record's source, formats and sets follow from its classification, so each is decided once for many.

interface KnownClassification extends Classification {
  id: number;
  source: string | null;
}

export function readClassifications(db: Connection): KnownClassification[] {
  const sql = `SELECT c.id, c.data, s.name FROM classifications c
    LEFT JOIN sources s ON s.id = c.data ->> 'sourceId' ORDER BY c.id`;
  return db
    .rows<[number, string, string | null]>(sql)
    .map(([id, data, source]) => ({ ...(JSON.parse(data) as Classification), id, source }));
}

/** Undefined for a set that lists its members. */
export function classificationsInSet(
  db: Connection,
  classifications: KnownClassification[],
  set: SetSelection | undefined,
): KnownClassification[] | undefined {
  const terms = setTerms(db, set);
  return (
    terms &&
    classifications.filter((each) => classificationTerms(each).some((t) => terms.includes(t)))
  );
}

export function seqsOfIds(db: Connection, ids: readonly string[]): number[] {
  return db.column(`SELECT seq FROM records WHERE id IN ${LIST}`, JSON.stringify(ids));
}

interface Members {
  value: string;
  classifications: number[];
  seqs: number[];
}

function axisOf({ heads }: Scope, seqs: Int32Array, members: Members[]): Axis {
  const [byClassification, bySeq] = [new Map<number, number[]>(), new Map<number, number[]>()];
  for (const [at, each] of members.entries()) {
    for (const id of each.classifications)
      byClassification.set(id, [...(byClassification.get(id) ?? []), at + 1]);
    for (const seq of each.seqs) bySeq.set(seq, [...(bySeq.get(seq) ?? []), at + 1]);
  }
  const lists = [1, 0];
  const add = (list: number[]): number => lists.push(list.length, ...list) - list.length - 1;
  const classificationStarts: number[] = [];
  for (const [id, list] of byClassification) classificationStarts[id] = add(list);
  const starts = new Int32Array(heads.size);
  for (const seq of seqs) starts[seq] = classificationStarts[heads.classification[seq] ?? 0] ?? 0;
  for (const [seq, list] of bySeq) {
    starts[seq] = add([...(byClassification.get(heads.classification[seq] ?? 0) ?? []), ...list]);
  }
  const values = [null, ...members.map(({ value }) => value)];
  return { values, buckets: values.map((_, at) => at), starts, lists: Int32Array.from(lists) };
}

/** These two axes hold only for `seqs`. */
export function sourceAxis(scope: Scope, seqs: Int32Array): Axis {
  const sql = `SELECT s.name, json_group_array(c.id) FROM classifications c
    JOIN sources s ON s.id = c.data ->> 'sourceId' GROUP BY s.id`;
  const members = scope.db
    .rows<[string, string]>(sql)
    .map(([value, ids]) => ({ value, classifications: JSON.parse(ids) as number[], seqs: [] }));
  return axisOf(scope, seqs, members);
}

export function setAxis(scope: Scope, seqs: Int32Array, sets: GroupQuery['sets'] = []): Axis {
  const classifications = readClassifications(scope.db);
  const members = sets.map(({ spec, selection }) => {
    scope.check();
    return {
      value: spec,
      classifications:
        classificationsInSet(scope.db, classifications, selection)?.map(({ id }) => id) ?? [],
      seqs: selection.by === 'identifiers' ? seqsOfIds(scope.db, selection.ids) : [],
    };
  });
  return axisOf(scope, seqs, members);
}
