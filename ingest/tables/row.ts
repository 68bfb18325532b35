import type { Fault } from '../../model/quarantine.js';

const MIB = 1024 * 1024;

/** Sizes are in characters. Every original repeats the headings, so they have the lowest limit. */
export const TABLE_LIMITS = { cell: MIB, row: 4 * MIB, headings: MIB / 8 } as const;

export const ROW_TOO_LONG: Fault = {
  cause: 'limit',
  message: `the row passes the limit of ${TABLE_LIMITS.row / MIB} MiB`,
};

export interface Row {
  /** The line on which it starts, or its number in a sheet. */
  number: number;
  /** Of a broken row, only those before the damage. */
  cells: string[];
  /** As it was written. A sheet has no such text. */
  raw?: string;
  fault?: Fault;
  /** The text ended without a line break, so the row may have been cut off. */
  isUnended?: boolean;
}

export interface Table {
  /** A sheet has none: its cells cannot slip into another column. */
  delimiter?: string;
  /** Those that are not empty, a few at a time. */
  rows: AsyncIterable<Row[]>;
}

/** Markdown's fence comes along when a table is copied from a page or a chat. */
export const isEmpty = ({ cells, fault, raw }: Row): boolean =>
  !fault && (raw === '```' || cells.every((cell) => !cell));

/** Without the empty cells at its end. */
export const trimmed = (cells: string[]): string[] =>
  cells.slice(0, cells.findLastIndex(Boolean) + 1);
