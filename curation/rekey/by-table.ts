import { parse } from 'csv-parse/sync';
import { messageOf, SheafError } from '../../model/errors.js';
import { isHeld, type Holding } from '../../model/holding.js';
import { distinct, groupBy, slicesOf } from '../../model/lists.js';
import type { IdentifierPair } from '../../publishing/holdings/rekey.js';
import type { Tables } from '../../store/backend.js';
import { keyedOf, type Pairing } from './pairing.js';

const STEP = 500;

/** Two columns, old and new, perhaps under headings. */
export interface PairTable {
  /** For messages. */
  name: string;
  text: string;
}

function pairsIn({ name, text }: PairTable): IdentifierPair[] {
  const fail = (problem: string): never => {
    throw new SheafError('BAD_INPUT', `${name}: ${problem}`);
  };
  const unquoted = /^.*\S.*$/m.exec(text)?.[0].replace(/"[^"]*"/g, '') ?? '';
  const delimiter = ['\t', ';'].find((each) => unquoted.includes(each)) ?? ',';
  const pairs: IdentifierPair[] = [];
  try {
    parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      bom: true,
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
      on_record([from, to, ...rest]: string[], { lines }) {
        if (from && to && !rest.some(Boolean)) pairs.push({ from, to });
        else if ([from, to, ...rest].some(Boolean)) {
          throw new Error(`line ${lines}: expected two columns, the old identifier and the new`);
        }
        return null;
      },
    });
  } catch (error) {
    fail(messageOf(error));
  }
  return pairs.length > 0 ? pairs : fail('it has no pairs of identifiers');
}

/** Pairs as the operator's table says. The new identifiers need not have come yet. */
export async function pairByTable(
  tables: Tables,
  sourceId: number,
  table: PairTable,
): Promise<Pairing> {
  const all = distinct(pairsIn(table), ({ from, to }) => `${from}\n${to}`);
  const identifiers = distinct(all.flatMap(({ from, to }) => [from, to]));
  const stored = new Map<string, ReturnType<typeof keyedOf> & { isHeld: boolean }>();
  for (const some of slicesOf(identifiers, STEP)) {
    const query = { sourceId, root: null, identifiers: some };
    for (const holding of await tables.holdings(query)) {
      stored.set(holding.identifier, { ...keyedOf(holding), isHeld: isHeld(holding) });
    }
  }
  const [first] = all;
  const hasHeadings = all.length > 1 && first && !stored.has(first.from) && !stored.has(first.to);
  const rows = hasHeadings ? all.slice(1) : all;
  const [byOld, byNew] = [groupBy(rows, ({ from }) => from), groupBy(rows, ({ to }) => to)];

  const doubtAbout = ({ from, to }: IdentifierPair): string | undefined => {
    const [old, successor] = [stored.get(from), stored.get(to)];
    if (byOld.get(from)?.length !== 1) return 'the table gives it several new identifiers';
    if (byNew.get(to)?.length !== 1) return 'the table gives its new identifier to another too';
    if (byOld.has(to) || byNew.has(from)) return 'the table has one of the two as both old and new';
    if (!old) {
      const hint = successor ? ', but one has the new: it may have been followed already' : '';
      return `no record has this identifier${hint}`;
    }
    const isListedToo = old.isHeld && successor?.isHeld && (successor.runId ?? 0) <= old.seen;
    return isListedToo ? 'the partner has listed both, so they are two records' : undefined;
  };

  const pairing: Omit<Pairing, 'isOld'> = { pairs: [], doubts: [] };
  let run = Infinity;
  for (const pair of rows.filter(({ from, to }) => from !== to)) {
    const [old, successor] = [stored.get(pair.from), stored.get(pair.to)];
    const reason = doubtAbout(pair);
    if (reason !== undefined)
      pairing.doubts.push({ from: pair.from, candidates: [pair.to], reason });
    else if (old) {
      pairing.pairs.push({ ...pair, old });
      if (successor?.isHeld) run = Math.min(run, successor.seen);
    }
  }
  const isOld = ({
    identifier,
    deleted,
    seen,
  }: Pick<Holding, 'identifier' | 'deleted' | 'seen'>): boolean =>
    !byNew.has(identifier) && (deleted || seen < run);
  return { ...pairing, isOld };
}
