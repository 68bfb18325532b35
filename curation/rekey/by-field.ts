import { setImmediate } from 'node:timers/promises';
import { interpret } from '../../formats/interpret.js';
import { storedOriginal } from '../../formats/original.js';
import { describe } from '../../model/content.js';
import { valuesOf } from '../../model/field-values.js';
import type { Field } from '../../model/fields.js';
import { fingerprint } from '../../model/hash.js';
import { distinct } from '../../model/lists.js';
import { policyOf, type Source } from '../../model/source.js';
import type { Tables } from '../../store/backend.js';
import { holdingPages } from '../../store/holding-pages.js';
import { keyedOf, type Keyed, type Pairing } from './pairing.js';

const STEP = 200;
const MOST_CANDIDATES = 5;

/** For each value of the field, the holdings that have it. */
async function groupsOf(tables: Tables, source: Source, field: Field): Promise<Keyed[][]> {
  const groups = new Map<string, Keyed[]>();
  const policy = policyOf(source.settings);
  for await (const page of holdingPages(tables, { sourceId: source.id, root: null }, STEP)) {
    const texts = await tables.originals(page);
    for (const [at, holding] of page.entries()) {
      if (holding.reader === undefined) continue;
      const { reading } = interpret(storedOriginal(holding, texts[at]), policy);
      if (!reading) continue;
      const keyed = keyedOf(holding);
      const values = valuesOf({ ...reading, description: describe(reading.content) }, field);
      for (const key of distinct(values.map(({ value }) => fingerprint(value)))) {
        const group = groups.get(key);
        if (group) group.push(keyed);
        else groups.set(key, [keyed]);
      }
    }
    await setImmediate();
  }
  return [...groups.values()].filter((group) => group.length > 1);
}

/**
 * The run in which the identifiers changed: the one that parts the most pairs into a holding that
 * has not been listed since, and one that had not come before.
 */
function runOfChange(groups: Keyed[][]): number {
  const changes = new Map<number, number>();
  const add = (run: number, by: number): void =>
    void changes.set(run, (changes.get(run) ?? 0) + by);
  let latest = 0;
  for (const group of groups) {
    for (const { runId = 0, deleted } of group) if (!deleted) latest = Math.max(latest, runId);
    for (const [old, successor] of group.length === 2 ? [group, group.toReversed()] : []) {
      if (!old || !successor || successor.deleted) continue;
      const came = successor.runId ?? 0;
      const first = old.hasDeletedHeader ? old.seen : old.seen + 1;
      if (first > came) continue;
      add(first, 1);
      add(came + 1, -1);
    }
  }
  let [best, most, count] = [latest, 1, 0];
  for (const [run, by] of [...changes].sort(([a], [b]) => a - b)) {
    if (count >= most) [best, most] = [run - 1, count];
    count += by;
  }
  return best;
}

function link(links: Map<Keyed, Keyed[]>, from: Keyed, to: Keyed[]): void {
  links.set(from, distinct([...(links.get(from) ?? []), ...to]).slice(0, MOST_CANDIDATES));
}

/**
 * Pairs the holdings that share a value which no third has. A value that several have, such as a
 * journal's ISSN, pairs none and spoils no other pair.
 */
export async function pairByField(tables: Tables, source: Source, field: Field): Promise<Pairing> {
  const groups = await groupsOf(tables, source, field);
  const run = runOfChange(groups);
  const isOld = ({ deleted, seen }: Keyed): boolean => deleted || seen < run;
  const isNew = (each: Keyed): boolean => !isOld(each) && (each.runId ?? 0) >= run;

  const successors = new Map<Keyed, Keyed[]>();
  const predecessors = new Map<Keyed, Keyed[]>();
  const possible = new Map<Keyed, Keyed[]>();
  for (const group of groups) {
    const [olds, news] = [group.filter(isOld), group.filter(isNew).slice(0, MOST_CANDIDATES)];
    for (const old of olds) {
      const later = news.filter(({ runId = 0 }) => old.hasDeletedHeader || runId > old.seen);
      if (later.length > 0) link(group.length === 2 ? successors : possible, old, later);
    }
    if (group.length === 2 && news[0]) link(predecessors, news[0], olds);
  }

  const pairing: Pairing = { pairs: [], doubts: [], isOld };
  const doubt = (old: Keyed, news: Keyed[], reason: string): void => {
    const candidates = news.map(({ identifier }) => identifier);
    pairing.doubts.push({ from: old.identifier, candidates, reason });
  };
  for (const [old, news] of successors) {
    const [successor, another] = news;
    if (!successor || another) doubt(old, news, `its ${field} point to several new records`);
    else if (predecessors.get(successor)?.length === 1) {
      pairing.pairs.push({ from: old.identifier, to: successor.identifier, old });
    } else doubt(old, news, `the ${field} of another old record point to the same new one`);
  }
  for (const [old, news] of possible) {
    if (!successors.has(old)) doubt(old, news, `other records have the same ${field}`);
  }
  return pairing;
}
