// Where a rule withholds what a looser reading would open, the run says so. Each warning has the
// partner's wording and nothing else of the record, so that a run can count the records that share it.

const LONGEST_WORDING = 500;

/** On one line, and cut if it is very long. */
export function clipped<Wording extends string | undefined>(wording: Wording): Wording {
  if (wording === undefined) return wording;
  const line = wording.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return (
    line.length > LONGEST_WORDING ? `${line.slice(0, LONGEST_WORDING - 1)}…` : line
  ) as Wording;
}

const MAP = 'map that wording to a statement under rights.mappings';
const MAP_OR_MATCH = `${MAP} or rights.patterns`;

export const WARNINGS = {
  cited: (wording: string): string =>
    `a licence's address inside a sentence opens nothing: "${clipped(wording)}". If the licence applies, ${MAP_OR_MATCH}, or set rights.addresses-in-text`,
  citedRestriction: (wording: string): string =>
    `an open statement gives way to a restriction that is cited in "${clipped(wording)}". If that does not apply, ${MAP}`,
  closed: (wording: string): string =>
    `an open statement does not apply, as access is limited: "${clipped(wording)}". If it is meant to be open, ${MAP}`,
  stopped: (wording: string): string =>
    `a component with a note of its own inherits no open statement: "${clipped(wording)}". If the note is harmless, ${MAP_OR_MATCH}`,
  reserved: (wording: string): string =>
    `an open default or general statement does not cover a text that reserves rights: "${clipped(wording)}". To settle it, ${MAP_OR_MATCH}`,
  notInForce: (wording: string): string =>
    `an open statement is not in force by its dates: "${clipped(wording)}". If the dates mean something else, ${MAP}`,
};

type Kind = keyof typeof WARNINGS;

/** The warnings of one record, each once. */
export class Warnings {
  readonly messages = new Set<string>();
  private readonly latest: Partial<Record<Kind, string>> = {};

  /** Every medium may give the same long wording, so a repeat is not worded again. */
  add(kind: Kind, wording: string | undefined): void {
    if (wording === undefined || wording === this.latest[kind]) return;
    this.latest[kind] = wording;
    this.messages.add(WARNINGS[kind](wording));
  }
}
