import { COPY_OPTIONS } from '../../app/runs/options.js';
import { defineCommand } from '../command.js';
import { describeProgress } from '../progress.js';
import { prepareRun } from '../run-controls.js';
import { printSummary } from '../summary.js';

export const copy = defineCommand({
  name: 'copy',
  summary: 'Copy a store, a DocStore or its dump into an empty store, to migrate or back up',
  arguments: {
    '<from>': "A store, a DocStore's URL, a dump of its studies, or - for standard input",
  },
  options: COPY_OPTIONS,
  examples: [
    'sheaf copy sheaf.db --store backup.db',
    'sheaf copy http://localhost:6001/v0 --store sheaf.db --oai-set-sources-path sources.yaml',
    'sheaf copy studies.jsonl.gz --store sheaf.db',
  ],
  async run({ args: [from = ''], ...context }) {
    const { runCopy } = await import('../../app/runs/copy.js');
    const started = performance.now();
    const summary = await runCopy(from, context, {
      ...prepareRun(),
      onFirstProgress(name, progress) {
        if (progress.fraction === undefined) return;
        const text = describeProgress(progress, (performance.now() - started) / 1000);
        process.stderr.write(`${name}: ${text}\n`);
      },
    });
    printSummary(summary, context.options.json);
    return summary.status;
  },
});
