import { interpret, type Interpretation } from '../formats/interpret.js';
import { storedOriginal } from '../formats/original.js';
import { winnerOf } from '../model/candidate.js';
import type { Holding } from '../model/holding.js';
import { policyOf } from '../model/source.js';
import type { Tables } from '../store/backend.js';
import type { Sources } from './sources.js';

// Stored originals, interpreted again.

export function winningHolding(holdings: Holding[], sources: Sources): Holding | undefined {
  const named = holdings
    .filter((holding) => !holding.reserved)
    .map((holding) => ({ ...holding, sourceName: sources.numbered(holding.sourceId).name }));
  return winnerOf(named);
}

/** Undefined for one that the partner has deleted. */
export async function interpretHolding(
  tables: Tables,
  sources: Sources,
  holding: Holding | undefined,
): Promise<Interpretation | undefined> {
  if (!holding || holding.deleted) return undefined;
  const [text] = await tables.originals([holding]);
  const { settings } = sources.numbered(holding.sourceId);
  return interpret(storedOriginal(holding, text), policyOf(settings));
}
