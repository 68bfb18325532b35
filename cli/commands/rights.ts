import { defineCommand, type CommandGroup } from '../command.js';
import { ruleOnRecord, ID_HELP, RULING_OPTIONS } from '../curation/ruling.js';

const set = defineCommand({
  name: 'set',
  summary: "Set a record's rights statement, in place of the partner's",
  arguments: { '<id>': ID_HELP, '<uri>': 'A Creative Commons or RightsStatements.org statement' },
  options: ['ifVersion', ...RULING_OPTIONS],
  needsOnlyStore: true,
  examples: ['sheaf rights set inv-1042 http://rightsstatements.org/vocab/InC/1.0/'],
  run: (context) =>
    ruleOnRecord(context, {
      kind: 'rights',
      statement: context.args[1] ?? '',
      ifVersion: context.options.ifVersion,
    }),
});

export const rights: CommandGroup = {
  name: 'rights',
  summary: "Decide a record's rights",
  commands: [set],
};
