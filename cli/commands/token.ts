import { defineCommand, type CommandGroup } from '../command.js';
import { print, printJson } from '../print.js';

const load = (): Promise<typeof import('../../app/curation/tokens.js')> =>
  import('../../app/curation/tokens.js');

const NAME = { '<name>': "The curator's name, as the log will show it" };

const add = defineCommand({
  name: 'add',
  summary: 'Make a token for a curator, and print it once',
  arguments: NAME,
  options: ['store', 'reason', 'author'],
  needsOnlyStore: true,
  examples: ['sheaf token add anna'],
  async run({ args: [name = ''], options: { store, reason, author } }) {
    const { addToken } = await load();
    print([await addToken(store, { name, reason, author })]);
    print(['It works from now on, and cannot be shown again.'], process.stderr);
    return 'complete';
  },
});

const revoke = defineCommand({
  name: 'revoke',
  summary: "Revoke a curator's token. What was done with it stays in the log",
  arguments: NAME,
  options: ['store', 'reason', 'author'],
  needsOnlyStore: true,
  examples: ['sheaf token revoke anna'],
  async run({ args: [name = ''], options: { store, reason, author } }) {
    const { revokeToken } = await load();
    await revokeToken(store, { name, reason, author });
    print([`Revoked the token of "${name}".`]);
    return 'complete';
  },
});

const list = defineCommand({
  name: 'list',
  summary: 'List the curators who have a token',
  options: ['store', 'json'],
  needsOnlyStore: true,
  examples: ['sheaf token list'],
  async run({ options }) {
    const { listTokens } = await load();
    const tokens = await listTokens(options.store);
    const lines = tokens.map(({ name, createdAt }) => `${name}  since ${createdAt}`);
    if (options.json) printJson({ tokens });
    else print(lines.length > 0 ? lines : ['No curator has a token.']);
    return 'complete';
  },
});

export const token: CommandGroup = {
  name: 'token',
  summary: "Add, revoke and list curators' own tokens",
  commands: [add, revoke, list],
};
