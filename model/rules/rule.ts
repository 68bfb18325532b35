import type { Field } from '../fields.js';

export const RULE_ACTIONS = ['split', 'move', 'replace', 'map', 'add', 'drop', 'skip'] as const;

export type RuleAction = (typeof RULE_ACTIONS)[number];

/** One of a source's rules. `if` and `pattern` are regular expressions, blind to case. */
export type Rule = { field: Field; if?: string } & (
  | { action: 'split'; at: string[] }
  | { action: 'move'; to: Field }
  | { action: 'replace'; pattern: string; with: string }
  | { action: 'map'; values: [from: string, to: string][] }
  | { action: 'add'; value: string[] }
  | { action: 'drop' | 'skip' }
);

/** What became of one value. A move is two changes: one in each field. */
export interface Change {
  /** The rule's position. Absent when a selector made the change. */
  rule?: number;
  field: Field;
  /** Absent for a value that is new to the field. */
  before?: string;
  after: string[];
  /** Of a new value. */
  language?: string;
}

/** Names a rule in a message: `rule 2 (drop: subjects)`. */
export function nameOfRule(rules: readonly Rule[] | undefined, position: number): string {
  const rule = rules?.[position];
  return `rule ${position + 1}${rule ? ` (${rule.action}: ${rule.field})` : ''}`;
}
