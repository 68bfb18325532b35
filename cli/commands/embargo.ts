import { defineCommand } from '../command.js';
import { ruleOnRecord, ID_HELP, RULING_OPTIONS } from '../curation/ruling.js';

export const embargo = defineCommand({
  name: 'embargo',
  summary: 'Hide a record until a date, when it returns by itself',
  arguments: { '<id>': ID_HELP },
  options: ['until', ...RULING_OPTIONS],
  required: ['until'],
  needsOnlyStore: true,
  examples: ['sheaf embargo inv-1042 --until 2041-01-01 --reason "The donor\'s condition"'],
  run: (context) => ruleOnRecord(context, { kind: 'embargo', until: context.options.until }),
});
