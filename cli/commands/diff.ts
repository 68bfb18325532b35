import type { RunDiff } from '../../curation/kept-runs.js';
import type { RecordExample } from '../../model/kept-run.js';
import { defineCommand } from '../command.js';
import { print, printJson } from '../print.js';
import { SOURCE_NAME } from '../source-argument.js';

const quoted = (values: string[]): string =>
  values.map((value) => `"${value}"`).join(', ') || '(none)';

function examplesOf(heading: string, count: number, examples: RecordExample[]): string[] {
  if (count === 0) return [];
  return [
    '',
    `${heading}: ${count}`,
    ...examples.map(({ identifier, title }) => `  ${identifier}  ${title ?? ''}`),
  ];
}

function describeField({ field, changed, emptied, examples }: RunDiff['fields'][number]): string[] {
  return [
    '',
    `${field}: changed in ${changed}${emptied > 0 ? `, emptied in ${emptied}` : ''}`,
    ...examples.flatMap(({ identifier, before, after }) => [
      `  ${identifier}`,
      `    before: ${quoted(before)}`,
      `    after:  ${quoted(after)}`,
    ]),
  ];
}

function describeDiff(diff: RunDiff & { kept: number[] }): string[] {
  const { source, run, created, updated, deleted, quarantined, reinterpreted } = diff;
  const command = `sheaf undo ${source} --run ${run}`;
  const state = {
    possible: `To take it back: ${command}`,
    interrupted: `Its undo was interrupted. To finish it: ${command}`,
    done: `It was undone at ${diff.undoneAt ?? ''}.`,
  };
  return [
    `Run ${run} of "${source}" (${diff.kind}, ${diff.startedAt}): ${created} created, ${updated} updated, ${deleted} deleted, ${quarantined} quarantined`,
    reinterpreted > 0 && `${reinterpreted} of the updated changed with the source's settings.`,
    ...diff.warnings.map((warning) => `It looks like an accident: ${warning}.`),
    ...diff.fields.flatMap(describeField),
    ...examplesOf('Created', created, diff.createdExamples),
    ...examplesOf('Deleted', deleted, diff.deletedExamples),
    '',
    state[diff.undo],
    diff.keptUntil !== undefined && `It is kept until ${diff.keptUntil} at least.`,
    `Runs that are kept: ${diff.kept.join(', ')}`,
  ].filter((line) => line !== false);
}

export const diff = defineCommand({
  name: 'diff',
  summary: "Show what changed in a source's last run that changed anything",
  arguments: SOURCE_NAME,
  options: ['run', 'store', 'json'],
  needsOnlyStore: true,
  examples: ['sheaf diff museum', 'sheaf diff museum --run 41 --json'],
  async run({ args: [name = ''], ...context }) {
    const { diffRun } = await import('../../app/curation/undo.js');
    const found = await diffRun(name, context);
    const byField = (pick: (field: RunDiff['fields'][number]) => unknown): object =>
      Object.fromEntries(found.fields.map((each) => [each.field, pick(each)]));
    if (context.options.json) {
      printJson({
        ...found,
        fields: byField(({ changed }) => changed),
        emptied: byField(({ emptied }) => emptied || undefined),
        examples: byField(({ examples }) => examples),
      });
    } else print(describeDiff(found));
    return 'complete';
  },
});
