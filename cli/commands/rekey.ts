import { createInterface } from 'node:readline/promises';
import type { Rekeying } from '../../curation/rekey/rekey.js';
import type { RulingView } from '../../curation/ruling-log.js';
import { defineCommand } from '../command.js';
import { print, printJson } from '../print.js';
import { prepareRun } from '../run-controls.js';
import { SOURCE_NAME } from '../source-argument.js';

function describePlan(plan: Rekeying, describeRuling: (ruling: RulingView) => string): string[] {
  const section = (heading: string, lines: string[]): string[] =>
    lines.length > 0
      ? [`${heading}: ${lines.length}`, ...lines.map((line) => `  ${line}`), '']
      : [];
  return [
    ...section(
      'Pairs',
      plan.pairs.map(({ from, to }) => `${from} -> ${to}`),
    ),
    ...section(
      'Refused',
      plan.refused.map(
        ({ from, candidates, reason }) => `${from} (${candidates.join(', ')}): ${reason}`,
      ),
    ),
    ...section(
      'Rulings that found no successor',
      plan.rulingsLeft.map(
        (each) => `${each.sourceIdentifier ?? each.identifier}: ${describeRuling(each)}`,
      ),
    ),
  ];
}

async function isAgreed(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Ctrl-C and Ctrl-D close the terminal without an answer.
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const answer = await Promise.race([
    terminal.question(`${question} [y/N] `).catch(() => ''),
    closed,
  ]);
  terminal.close();
  return /^y(?:es)?$/i.test(answer.trim());
}

function describeOutcome({ pairs, dryRun }: Rekeying, byField: boolean): string {
  if (pairs.length === 0) {
    const hint = byField ? ' The new records must have come, in a later run than the old.' : '';
    return `No pair was found, and nothing was changed.${hint}`;
  }
  if (dryRun) return 'Nothing was changed.';
  return `Rekeyed: ${pairs.length}. Each keeps its public identifier and its rulings.`;
}

export const rekey = defineCommand({
  name: 'rekey',
  summary: 'Pair old and new records, when a partner has changed its identifiers',
  arguments: SOURCE_NAME,
  options: ['by', 'map', 'dryRun', 'store', 'reason', 'author', 'json'],
  needsOnlyStore: true,
  examples: [
    'sheaf source rekey archive --by identifiers --dry-run',
    'sheaf source rekey archive --map old-and-new.csv',
  ],
  async run({ args: [name = ''], ...context }) {
    const { rekeySource, describeRuling } = await import('../../app/curation/rekey.js');
    const { json, dryRun, by } = context.options;
    const confirm = async (plan: Rekeying): Promise<boolean> => {
      if (json) return true;
      print(describePlan(plan, describeRuling));
      const canAsk =
        process.stdin.isTTY && process.stdout.isTTY && !dryRun && plan.pairs.length > 0;
      return !canAsk || isAgreed('Follow these pairs? This cannot be undone.');
    };
    const result = await rekeySource(name, context, { confirm, signal: prepareRun().stopSignal() });
    if (json) printJson(result);
    else print([describeOutcome(result, by !== undefined)]);
    const isWhole =
      result.pairs.length > 0 && result.refused.length + result.rulingsLeft.length === 0;
    return isWhole ? 'complete' : 'partial';
  },
});
