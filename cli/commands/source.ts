import { publicUrl } from '../../app/model.js';
import { defineCommand, type CommandGroup } from '../command.js';
import { print, printJson, printWarnings } from '../print.js';
import { SOURCE_NAME } from '../source-argument.js';
import { describeSource, printSources } from '../status-text.js';
import { rekey } from './rekey.js';

const load = (): Promise<typeof import('../../app/sources.js')> => import('../../app/sources.js');

function warnStillDeclared(name: string, advice: string): void {
  printWarnings([`sheaf.yaml still declares "${name}"${advice}`]);
}

const list = defineCommand({
  name: 'list',
  summary: 'List the sources',
  options: ['store', 'json'],
  examples: ['sheaf source list'],
  async run(context) {
    const { listSources } = await load();
    printSources(await listSources(context), context.options.json, describeSource);
    return 'complete';
  },
});

const publish = defineCommand({
  name: 'publish',
  summary: 'Make a draft public, with datestamps of this moment',
  arguments: SOURCE_NAME,
  options: ['store', 'reason', 'author', 'json'],
  examples: ['sheaf source publish archive'],
  async run({ args: [name = ''], ...context }) {
    const { publishDraft } = await load();
    const published = await publishDraft(name, context);
    if (context.options.json) printJson(published);
    else print([`Published "${name}" and the ${published.records} records that it has.`]);
    printWarnings(published.warnings);
    return 'complete';
  },
});

const rename = defineCommand({
  name: 'rename',
  summary: 'Rename a source, and with it its set',
  arguments: { ...SOURCE_NAME, '<new-name>': 'Its new name' },
  options: ['store'],
  examples: ['sheaf source rename archive city-archive'],
  async run({ args, options, configuration }) {
    const { renameSource } = await load();
    const [name = '', wanted = ''] = args.map((word) => word.trim());
    await renameSource(options.store, name, wanted);
    print([`Renamed "${name}" to "${wanted}". Its records keep their identifiers.`]);
    if (configuration.sources.has(name))
      warnStillDeclared(name, '. Rename it there too, or it will be harvested as a new source');
    return 'complete';
  },
});

const setUrl = defineCommand({
  name: 'set-url',
  summary: "Change a source's URL, when the partner has moved",
  arguments: { ...SOURCE_NAME, '<url>': 'Its new base URL' },
  options: ['store'],
  examples: ['sheaf source set-url archive https://new.example.org/oai'],
  async run({ args: [name = '', given = ''], options, configuration }) {
    const { setSourceUrl } = await load();
    const url = await setSourceUrl(options.store, name, given);
    print([`"${name}" is now at ${publicUrl(url)}. Its records keep their identifiers.`]);
    if ((configuration.sources.get(name)?.url ?? url) !== url)
      warnStillDeclared(
        name,
        ' with another URL. Change it there too, or the next harvest goes back to that',
      );
    return 'complete';
  },
});

const remove = defineCommand({
  name: 'remove',
  summary: 'Remove a source. Its records are deleted, unless another source has them',
  arguments: SOURCE_NAME,
  options: ['store'],
  examples: ['sheaf source remove archive'],
  async run({ args: [name = ''], options, configuration }) {
    const { removeSource } = await load();
    const count = await removeSource(options.store, name);
    print([`Removed "${name}" and the ${count} records that it had.`]);
    if (configuration.sources.has(name))
      warnStillDeclared(name, '. Remove it there too, or the next harvest brings it back');
    return 'complete';
  },
});

export const source: CommandGroup = {
  name: 'source',
  summary: 'List, publish, rename and remove sources, or change their URL or identifiers',
  commands: [list, publish, rename, setUrl, rekey, remove],
};
