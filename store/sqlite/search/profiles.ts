import type { SetSelection } from '../../../model/filter.js';
import type { GroupQuery } from '../../search.js';
import { profileTerms } from '../../terms.js';
import type { Connection } from '../connection.js';
import { LIST, type Profile } from '../rows.js';
import { setTerms } from '../selection.js';
import type { Axis, Scope } from './columns.js';

// A record's source, formats and sets follow from its profile, so each is decided once for many.

export interface KnownProfile extends Profile {
  id: number;
  source: string | null;
}

export function readProfiles(db: Connection): KnownProfile[] {
  const sql = `SELECT p.id, p.data, s.name FROM profiles p
    LEFT JOIN sources s ON s.id = p.data ->> 'sourceId' ORDER BY p.id`;
  return db
    .rows<[number, string, string | null]>(sql)
    .map(([id, data, source]) => ({ ...(JSON.parse(data) as Profile), id, source }));
}

/** Undefined for a set that lists its members. */
export function profilesInSet(
  db: Connection,
  profiles: KnownProfile[],
  set: SetSelection | undefined,
): KnownProfile[] | undefined {
  const terms = setTerms(db, set);
  return terms && profiles.filter((each) => profileTerms(each).some((t) => terms.includes(t)));
}

export function seqsOfIds(db: Connection, ids: readonly string[]): number[] {
  return db.column(`SELECT seq FROM records WHERE id IN ${LIST}`, JSON.stringify(ids));
}

interface Members {
  value: string;
  profiles: number[];
  seqs: number[];
}

function axisOf({ heads }: Scope, seqs: Int32Array, members: Members[]): Axis {
  const [byProfile, bySeq] = [new Map<number, number[]>(), new Map<number, number[]>()];
  for (const [at, each] of members.entries()) {
    for (const id of each.profiles) byProfile.set(id, [...(byProfile.get(id) ?? []), at + 1]);
    for (const seq of each.seqs) bySeq.set(seq, [...(bySeq.get(seq) ?? []), at + 1]);
  }
  const lists = [1, 0];
  const add = (list: number[]): number => lists.push(list.length, ...list) - list.length - 1;
  const profileStarts: number[] = [];
  for (const [id, list] of byProfile) profileStarts[id] = add(list);
  const starts = new Int32Array(heads.size);
  for (const seq of seqs) starts[seq] = profileStarts[heads.profile[seq] ?? 0] ?? 0;
  for (const [seq, list] of bySeq) {
    starts[seq] = add([...(byProfile.get(heads.profile[seq] ?? 0) ?? []), ...list]);
  }
  const values = [null, ...members.map(({ value }) => value)];
  return { values, buckets: values.map((_, at) => at), starts, lists: Int32Array.from(lists) };
}

/** These two axes hold only for `seqs`. */
export function sourceAxis(scope: Scope, seqs: Int32Array): Axis {
  const sql = `SELECT s.name, json_group_array(p.id) FROM profiles p
    JOIN sources s ON s.id = p.data ->> 'sourceId' GROUP BY s.id`;
  const members = scope.db
    .rows<[string, string]>(sql)
    .map(([value, ids]) => ({ value, profiles: JSON.parse(ids) as number[], seqs: [] }));
  return axisOf(scope, seqs, members);
}

export function setAxis(scope: Scope, seqs: Int32Array, sets: GroupQuery['sets'] = []): Axis {
  const profiles = readProfiles(scope.db);
  const members = sets.map(({ spec, selection }) => {
    scope.check();
    return {
      value: spec,
      profiles: profilesInSet(scope.db, profiles, selection)?.map(({ id }) => id) ?? [],
      seqs: selection.by === 'identifiers' ? seqsOfIds(scope.db, selection.ids) : [],
    };
  });
  return axisOf(scope, seqs, members);
}
