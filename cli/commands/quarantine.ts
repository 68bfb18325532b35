import type { ListedGroup } from '../../app/curation/quarantine.js';
import { SheafError } from '../../app/model.js';
import type { Options } from '../../config/options.js';
import type { EntryFilter } from '../../curation/quarantine/entries.js';
import { defineCommand, type CommandGroup } from '../command.js';
import { entryText, rawText } from '../curation/entry-text.js';
import { printReviews } from '../curation/reviews.js';
import { print, printJson } from '../print.js';
import { prepareRun } from '../run-controls.js';

const GROUP_OPTIONS = ['store', 'source', 'cause', 'match', 'status', 'revision', 'json'] as const;
const IDS = {
  '[ids...]': "Entries' ids or partners' identifiers; without any, all that the options select",
};

/** How many entries of each group are listed, unless one cause is asked for. */
const SAMPLES = 10;

function filterOf(
  ids: string[],
  { source, cause, match, status, revision }: Pick<Options, (typeof GROUP_OPTIONS)[number]>,
): EntryFilter {
  return { ids: ids.length > 0 ? ids : undefined, source, cause, match, status, revision };
}

const load = (): Promise<typeof import('../../app/curation/quarantine.js')> =>
  import('../../app/curation/quarantine.js');

function describeGroup({ group: { source, cause, count }, entries }: ListedGroup): string[] {
  const more = count - entries.length;
  return [
    `${source}: ${count} ${cause}`,
    ...entries.map(
      ({ id, identifier = '(no identifier)', faults }) =>
        `  ${id}  ${identifier}  ${faults[0]?.message ?? ''}`,
    ),
    ...(more > 0 ? [`  and ${more} more: add --cause ${cause} to list all`] : []),
  ];
}

const list = defineCommand({
  name: 'list',
  summary: 'List the entries, grouped by source and cause',
  options: GROUP_OPTIONS,
  needsOnlyStore: true,
  examples: ['sheaf quarantine list', 'sheaf quarantine list --source museum --cause rights'],
  async run({ options }) {
    const { listQuarantine } = await load();
    const filter = filterOf([], options);
    const most = options.json || filter.cause ? Infinity : SAMPLES;
    const { listed, revision } = await listQuarantine(options.store, filter, most);
    if (options.json) {
      const groups = listed.map(({ group }) => group);
      printJson({ groups, entries: listed.flatMap(({ entries }) => entries), revision });
    } else if (listed.length === 0) print([`No ${filter.status} entries.`]);
    else {
      const advice = `To resolve or discard nothing that comes after this list, add --revision ${revision}`;
      print([...listed.flatMap(describeGroup), '', advice]);
    }
    return 'complete';
  },
});

const show = defineCommand({
  name: 'show',
  summary: "Show an entry's raw record, with the fault's place marked",
  arguments: { '<id>': "The entry's id, or the partner's identifier" },
  options: ['store', 'source', 'raw', 'json'],
  needsOnlyStore: true,
  examples: ['sheaf quarantine show inv-1042', 'sheaf quarantine show inv-1042 --raw > fixed.xml'],
  async run({ args: [id = ''], options }) {
    const { findEntry } = await load();
    const entry = await findEntry(options.store, id, options.source);
    if (options.json) printJson(entry);
    else if (options.raw) process.stdout.write(rawText(entry));
    else print(entryText(entry));
    return 'complete';
  },
});

const resolve = defineCommand({
  name: 'resolve',
  summary: 'Release entries by supplying rights, corrected XML or both',
  arguments: IDS,
  options: ['statement', 'xml', 'reason', 'author', ...GROUP_OPTIONS],
  needsOnlyStore: true,
  examples: [
    'sheaf quarantine resolve --source museum --cause rights --statement http://rightsstatements.org/vocab/InC/1.0/',
    'sheaf quarantine resolve inv-1042 --xml fixed.xml',
  ],
  async run({ args, options }) {
    const { statement: rights, xml, reason, author } = options;
    if (rights === undefined && xml === undefined) {
      throw new SheafError('USAGE', 'supply --statement URI, --xml FILE or both');
    }
    const { resolveEntries } = await load();
    const resolution = { filter: filterOf(args, options), rights, reason, author, file: xml };
    const reviews = await resolveEntries(options.store, resolution, prepareRun());
    return printReviews(reviews, options.json);
  },
});

const discard = defineCommand({
  name: 'discard',
  summary: 'Close entries without publishing them. One opens again if the partner edits it',
  arguments: IDS,
  options: ['reason', 'author', ...GROUP_OPTIONS],
  needsOnlyStore: true,
  examples: ['sheaf quarantine discard --source museum --cause missing-title'],
  async run({ args, options }) {
    const { discardEntries } = await load();
    const { store, reason, author } = options;
    const discarded = await discardEntries(store, { ...filterOf(args, options), reason, author });
    if (options.json) printJson({ discarded });
    else print([`${discarded} discarded`]);
    return 'complete';
  },
});

const reopen = defineCommand({
  name: 'reopen',
  summary: 'Open discarded or corrected entries again',
  arguments: IDS,
  options: ['reason', 'author', ...GROUP_OPTIONS],
  needsOnlyStore: true,
  examples: ['sheaf quarantine reopen inv-1042', 'sheaf quarantine reopen --source museum'],
  async run({ args, options }) {
    const { reopenEntries } = await load();
    const { store, reason, author } = options;
    // `--status` defaults to `open`, which would select nothing that can be reopened.
    const status = options.status === 'open' ? undefined : options.status;
    const order = { ...filterOf(args, options), status, reason, author };
    const reopened = await reopenEntries(store, order);
    if (options.json) printJson({ reopened });
    else print([`${reopened} reopened`]);
    return 'complete';
  },
});

export const quarantine: CommandGroup = {
  name: 'quarantine',
  summary: 'Review, mend or discard the records that were refused',
  commands: [list, show, resolve, discard, reopen],
};
