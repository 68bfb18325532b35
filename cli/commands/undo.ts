import type { UndoResult } from '../../curation/undo.js';
import { defineCommand } from '../command.js';
import { print, printJson, printWarnings } from '../print.js';
import { prepareRun } from '../run-controls.js';
import { SOURCE_NAME } from '../source-argument.js';

function describeUndo({
  source,
  run,
  alreadyUndone,
  restored,
  removed,
  entries,
}: UndoResult): string {
  if (alreadyUndone) {
    return `Run ${run} of "${source}" has been undone already. To undo another, name it with --run.`;
  }
  return `Undid run ${run} of "${source}": ${restored} restored, ${removed} removed, ${entries} changed in the quarantine.`;
}

export const undo = defineCommand({
  name: 'undo',
  summary: "Take back a source's last run that changed anything",
  arguments: SOURCE_NAME,
  options: ['run', 'store', 'reason', 'author', 'json'],
  needsOnlyStore: true,
  examples: [
    'sheaf undo museum --reason "The export lost its titles"',
    'sheaf undo museum --run 41',
  ],
  async run({ args: [name = ''], ...context }) {
    const { undoRun } = await import('../../app/curation/undo.js');
    const result = await undoRun(name, context, prepareRun());
    if (context.options.json) printJson(result);
    else {
      print([describeUndo(result)]);
      printWarnings(result.warnings);
    }
    return 'complete';
  },
});
