import type { Access } from './statements.js';
import { withinTimeLimit } from '../time-limit.js';

export interface RightsPolicy {
  /** Canonical statement to tier, where the operator departs from the built-in one. */
  tiers?: Record<string, Access>;
  /** A partner's whole wording to a statement. Letter case and spacing do not matter. */
  mappings?: Record<string, string>;
  /** A regular expression, blind to case, to the statement for each wording that it is found in. */
  patterns?: Record<string, string>;
  /** The address of an open statement counts inside a sentence too. */
  addressesInText?: boolean;
  defaultRights?: string;
  requireRights?: boolean;
}

const spaced = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** The form in which wordings are compared. */
export const wordingKey = (text: string): string => spaced(text).toLowerCase();

/** Unicode mode knows `\p{L}`, but refuses harmless escapes such as `\-`. Undefined if neither takes it. */
export function compilePattern(source: string): RegExp | undefined {
  for (const flags of ['giu', 'gi']) {
    try {
      return new RegExp(source, flags);
    } catch {
      continue;
    }
  }
  return undefined;
}

const compiledMappings = new WeakMap<object, Map<string, string>>();
const compiledPatterns = new WeakMap<object, [RegExp | undefined, string][]>();

/** The statement that the operator has mapped this whole wording to. */
export function mappingFor(text: string, { mappings }: RightsPolicy): string | undefined {
  if (!mappings) return undefined;
  let table = compiledMappings.get(mappings);
  if (!table) {
    table = new Map(Object.entries(mappings).map(([wording, uri]) => [wordingKey(wording), uri]));
    compiledMappings.set(mappings, table);
  }
  return table.size === 0 ? undefined : table.get(wordingKey(text));
}

/** The statements of the patterns that are found in a text, and the text without what they matched. */
export function matchPatterns(
  text: string,
  { patterns }: RightsPolicy,
): { statements: string[]; rest: string } {
  if (!patterns) return { statements: [], rest: text };
  let table = compiledPatterns.get(patterns);
  if (!table) {
    table = Object.entries(patterns).map(([source, uri]) => [compilePattern(source), uri]);
    compiledPatterns.set(patterns, table);
  }
  const whole = spaced(text);
  const compiled = table;
  const task = { owner: patterns, size: whole.length, culprit: () => 'one of rights.patterns' };
  return withinTimeLimit(task, () => {
    const statements: string[] = [];
    let rest = whole;
    for (const [pattern, uri] of compiled) {
      if (!pattern || whole === '' || whole.search(pattern) < 0) continue;
      statements.push(uri);
      rest = rest.replace(pattern, ' ');
    }
    return { statements, rest };
  });
}
