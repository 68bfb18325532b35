import { defineCommand } from '../command.js';
import { ruleOnRecord, ID_HELP, RULING_OPTIONS } from '../curation/ruling.js';

export const takedown = defineCommand({
  name: 'takedown',
  summary: 'Take down a record with its components, or only its media, until that is lifted',
  arguments: { '<id>': ID_HELP },
  options: ['mediaOnly', ...RULING_OPTIONS],
  needsOnlyStore: true,
  examples: ['sheaf takedown inv-1042 --media-only --reason "The rights holder objected"'],
  run: (context) =>
    ruleOnRecord(context, { kind: context.options.mediaOnly ? 'media-takedown' : 'takedown' }),
});
