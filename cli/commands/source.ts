import { suggestion } from '../../config/nearest.js';
import { sourceName } from '../../config/values.js';
import { SheafError } from '../../model/errors.js';
import { mergeSettings, publicUrl, type Source } from '../../model/source.js';
import type { WriteStore } from '../../publishing/write-store.js';
import { defineCommand, type CommandGroup, type Context, type Outcome } from '../command.js';
import { print, printWarnings } from '../print.js';

/** Changes the source that the first argument names, while no run of it can start. */
async function change(
  { args: [name = ''], options }: Context<'store'>,
  work: (store: WriteStore, source: Source) => Promise<string>,
  ifDeclared: string | false,
): Promise<Outcome> {
  const { findSource, leaseSource } = await import('../../ingest/run/batch-writer.js');
  const { openWriteStore } = await import('../../publishing/open.js');
  const store = await openWriteStore(options.store);
  const find = async (): Promise<Source> => {
    const found = await findSource(store, name);
    if (found) return found;
    const names = (await store.tables.sources()).flatMap((each) => (each.removed ? [] : each.name));
    throw new SheafError(
      'NOT_FOUND',
      `the store has no source named "${name}".${suggestion(name, names)}`,
    );
  };
  try {
    await leaseSource(store, await find());
    // Found again, since a run may have ended just before the lease was taken.
    print([await work(store, await find())]);
  } finally {
    await store.close();
  }
  if (ifDeclared) printWarnings([`sheaf.yaml still declares "${name}"${ifDeclared}`]);
  return 'complete';
}

const NAME = { '<name>': "The source's name" };

const list = defineCommand({
  name: 'list',
  summary: 'List the sources',
  options: ['store', 'json'],
  examples: ['sheaf source list'],
  async run(context) {
    const { describeSource, printSources } = await import('../harvest/status.js');
    await printSources(context, describeSource);
    return 'complete';
  },
});

const rename = defineCommand({
  name: 'rename',
  summary: 'Rename a source, and with it its set',
  arguments: { ...NAME, '<new-name>': 'Its new name' },
  options: ['store'],
  examples: ['sheaf source rename archive city-archive'],
  run(context) {
    const [name = '', wanted = ''] = context.args.map((word) => word.trim());
    if (sourceName.parse(wanted, '') === undefined)
      throw new SheafError('USAGE', `expected ${sourceName.expected}`);
    return change(
      context,
      async (store, { id }) => {
        await store.renameSource(id, wanted);
        return `Renamed "${name}" to "${wanted}". Its records keep their identifiers.`;
      },
      context.configuration.sources.has(name) &&
        '. Rename it there too, or it will be harvested as a new source',
    );
  },
});

const setUrl = defineCommand({
  name: 'set-url',
  summary: 'Follow a partner that has moved',
  arguments: { ...NAME, '<url>': 'Its new base URL' },
  options: ['store'],
  examples: ['sheaf source set-url archive https://new.example.org/oai'],
  async run(context) {
    const { checkUrl } = await import('../harvest/targets.js');
    const [name = '', word = ''] = context.args;
    const url = checkUrl(word);
    const declared = context.configuration.sources.get(name)?.url ?? url;
    return change(
      context,
      async (store, { settings }) => {
        await store.putSource(name, mergeSettings(settings, { flags: { url } }));
        return `"${name}" is now at ${publicUrl(url)}. Its records keep their identifiers.`;
      },
      declared !== url &&
        ' with another URL. Change it there too, or the next harvest goes back to that',
    );
  },
});

const remove = defineCommand({
  name: 'remove',
  summary: 'Remove a source. Records that no other source has leave deleted headers',
  arguments: NAME,
  options: ['store'],
  examples: ['sheaf source remove archive'],
  run: (context) =>
    change(
      context,
      async (store, { id, name }) => {
        const count = await store.tables.countHoldings({ sourceId: id, live: true });
        await store.removeSource(id);
        return `Removed "${name}" and the ${count} records that it had.`;
      },
      context.configuration.sources.has(context.args[0] ?? '') &&
        '. Remove it there too, or the next harvest brings it back',
    ),
});

export const source: CommandGroup = {
  name: 'source',
  summary: 'List, rename, move and remove sources',
  commands: [list, rename, setUrl, remove],
};
