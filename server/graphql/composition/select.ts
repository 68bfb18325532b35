import type { Conflict } from './supergraph.js';

/** Schemas by the name of their subgraph. */
export type Sdls = ReadonlyMap<string, string>;

interface Selection<Graph> {
  accepted: Sdls;
  /** Absent if no change composes. */
  graph?: Graph;
  /** Why each of the other changes is left out. */
  leftOut: Map<string, string>;
}

const textOf = (conflicts: readonly Conflict[]): string =>
  conflicts.map(({ message }) => message).join('\n');

/**
 * Takes in as many changed schemas as compose. They are tried together, since one may need
 * another. While that fails, one that the conflicts name is left out, so that a broken subgraph
 * keeps no other from joining, and each conflict is the one found with its partners present.
 */
export function selectChanges<Graph extends object>(
  accepted: Sdls,
  offered: Sdls,
  compose: (sdls: Sdls) => Graph | Conflict[],
): Selection<Graph> {
  const changed = [...offered.keys()].filter((name) => offered.get(name) !== accepted.get(name));
  const sdlsWith = (names: readonly string[]): Sdls =>
    new Map([...accepted, ...[...offered].filter(([name]) => names.includes(name))]);
  const results = new Map<string, Graph | Conflict[]>([['', []]]);
  const resultOf = (names: readonly string[]): Graph | Conflict[] => {
    const key = names.toSorted().join();
    const result = results.get(key) ?? compose(sdlsWith(names));
    results.set(key, result);
    return result;
  };
  const conflictsOf = (names: readonly string[]): Conflict[] => {
    const result = resultOf(names);
    return Array.isArray(result) ? result : [];
  };

  let kept = changed;
  const without = (name: string): string[] => kept.filter((each) => each !== name);
  const leftOut = new Map<string, string>();
  let realConflict: string | undefined;
  for (let found = conflictsOf(kept); found.length > 0; found = conflictsOf(kept)) {
    const conflicts = found;
    const about = (name: string): Conflict[] =>
      conflicts.filter(({ subgraphs }) => subgraphs.includes(name));
    const named = kept.filter((name) => about(name).length > 0);
    // Of two that only conflict with each other, the one that was configured first stays.
    const suspects = (named.length > 0 ? named : kept).toReversed();
    const [last = ''] = suspects;
    const name = suspects.find((each) => conflictsOf(without(each)).length === 0) ?? last;
    const own = named.length > 0 ? about(name) : conflicts;
    if (realConflict !== undefined && own.every(({ mayLackPartner }) => mayLackPartner)) {
      leftOut.set(name, `It needs a subgraph that is left out. ${realConflict}`);
    } else {
      leftOut.set(name, textOf(own));
      realConflict = `${realConflict ?? ''}The conflict of ${name}: ${textOf(own)}\n`;
    }
    kept = without(name);
  }
  // One may have been left out for a conflict with another that went later.
  for (const name of changed.filter((each) => leftOut.has(each))) {
    if (conflictsOf([...kept, name]).length > 0) continue;
    kept = [...kept, name];
    leftOut.delete(name);
  }
  const result = resultOf(kept);
  return { accepted: sdlsWith(kept), graph: Array.isArray(result) ? undefined : result, leftOut };
}
