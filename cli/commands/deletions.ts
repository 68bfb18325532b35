import { defineCommand, type CommandGroup } from '../command.js';
import { print, printJson } from '../print.js';
import { SOURCE_NAME } from '../source-argument.js';

const load = (): Promise<typeof import('../../app/curation/deletions.js')> =>
  import('../../app/curation/deletions.js');

const list = defineCommand({
  name: 'list',
  summary: 'List the records that the partner no longer has, and whose deletion is held',
  arguments: SOURCE_NAME,
  options: ['store', 'json'],
  needsOnlyStore: true,
  examples: ['sheaf deletions list museum'],
  async run({ args: [name = ''], options }) {
    const held = await (await load()).listDeletions(options.store, name);
    const lines = held.records.map(
      ({ sourceIdentifier, title = '' }) => `${sourceIdentifier}  ${title}`,
    );
    if (options.json) printJson(held);
    else if (lines.length === 0) print(['No deletions are held.']);
    else print([...lines, '', `To accept these and no others, add --if-version ${held.version}`]);
    return 'complete';
  },
});

const accept = defineCommand({
  name: 'accept',
  summary: 'Carry out the held deletions, without a new harvest',
  arguments: SOURCE_NAME,
  options: ['store', 'ifVersion', 'reason', 'author', 'json'],
  needsOnlyStore: true,
  examples: ['sheaf deletions accept museum --reason "The museum has deaccessioned them"'],
  async run({ args: [source = ''], options: { store, ifVersion, reason, author, json } }) {
    const { acceptDeletions } = await load();
    const deleted = await acceptDeletions(store, { source, ifVersion, reason, author });
    if (json) printJson({ deleted });
    else print([`${deleted} deleted`]);
    return 'complete';
  },
});

export const deletions: CommandGroup = {
  name: 'deletions',
  summary: 'Review and accept the deletions that a run has held',
  commands: [list, accept],
};
