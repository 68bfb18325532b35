import { defineCommand } from '../command.js';
import { ID_HELP, loadRulings } from '../curation/ruling.js';
import { print, printJson } from '../print.js';

export const rulings = defineCommand({
  name: 'rulings',
  summary: 'List takedowns, embargoes and rights rulings, newest first',
  arguments: { '[id]': ID_HELP },
  options: ['store', 'source', 'inForce', 'conflicts', 'json'],
  needsOnlyStore: true,
  examples: ['sheaf rulings --in-force', 'sheaf rulings --conflicts'],
  async run({ args: [identifier], options }) {
    const { describeRuling, findRulings } = await loadRulings();
    const { source, conflicts } = options;
    const filter = { identifier, source, conflicts, inForce: options.inForce || undefined };
    const found = await findRulings(options.store, filter);
    const lines = found.flatMap((ruling) => [
      `${ruling.source ?? '(removed)'}  ${ruling.sourceIdentifier ?? ruling.identifier}  (ruling ${ruling.id})`,
      `  ${describeRuling(ruling)}`,
    ]);
    if (options.json) printJson({ rulings: found });
    else print(found.length > 0 ? lines : ['No rulings.']);
    return 'complete';
  },
});
