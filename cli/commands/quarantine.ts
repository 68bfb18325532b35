import { createReadStream } from 'node:fs';
import type { Options } from '../../config/options.js';
import type { EntryFilter, EntryView } from '../../curation/quarantine.js';
import { messageOf, SheafError } from '../../model/errors.js';
import { defineCommand, type CommandGroup } from '../command.js';
import { printReviews, withStore } from '../curation/store.js';
import { entryText, rawText } from '../curation/entry-text.js';
import { print, printJson } from '../print.js';

const GROUP_OPTIONS = ['store', 'source', 'cause', 'match', 'status', 'json'] as const;
const IDS = { '[ids...]': "Entries' ids or partners' identifiers; without any, a whole group" };

/** Of each group, unless one cause is asked for. */
const SAMPLES = 10;

function filterOf(
  ids: string[],
  { source, cause, match, status }: Pick<Options, (typeof GROUP_OPTIONS)[number]>,
): EntryFilter {
  return { ids: ids.length > 0 ? ids : undefined, source, cause, match, status };
}

const load = (): Promise<typeof import('../../curation/quarantine.js')> =>
  import('../../curation/quarantine.js');

const list = defineCommand({
  name: 'list',
  summary: 'List the entries, grouped by source and cause',
  options: GROUP_OPTIONS,
  examples: ['sheaf quarantine list', 'sheaf quarantine list --source museum --cause rights'],
  async run({ options }) {
    const { listEntries, listGroups } = await load();
    const filter = filterOf([], options);
    const most = options.json || filter.cause ? Infinity : SAMPLES;
    await withStore(options.store, 'read', async ({ tables }) => {
      const groups = await listGroups(tables, filter);
      const entries: Partial<EntryView>[] = [];
      for (const { source, cause, count } of groups) {
        if (!options.json) print([`${source}: ${count} ${cause}`]);
        let shown = 0;
        for await (const entry of listEntries(tables, { ...filter, source, cause })) {
          const { id, identifier = '(no identifier)', faults } = entry;
          if (options.json) entries.push({ ...entry, raw: undefined });
          else print([`  ${id}  ${identifier}  ${faults[0]?.message ?? ''}`]);
          if (++shown === most) break;
        }
        if (count > most) print([`  and ${count - most} more: add --cause ${cause} to list all`]);
      }
      if (options.json) printJson({ groups, entries });
      else if (groups.length === 0) print([`No ${filter.status} entries.`]);
    });
    return 'complete';
  },
});

const show = defineCommand({
  name: 'show',
  summary: "Show an entry's raw record, with the fault's place marked",
  arguments: { '<id>': "The entry's id, or the partner's identifier" },
  options: ['store', 'source', 'raw', 'json'],
  examples: ['sheaf quarantine show inv-1042', 'sheaf quarantine show inv-1042 --raw > fixed.xml'],
  async run({ args: [id = ''], options }) {
    const { showEntry } = await load();
    const entry = await withStore(options.store, 'read', ({ tables }) =>
      showEntry(tables, id, options.source),
    );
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
  options: ['statement', 'xml', 'reason', ...GROUP_OPTIONS],
  examples: [
    'sheaf quarantine resolve --source museum --cause rights --statement http://rightsstatements.org/vocab/InC/1.0/',
    'sheaf quarantine resolve inv-1042 --xml fixed.xml',
  ],
  async run({ args, options }) {
    const { statement: rights, xml, reason } = options;
    if (rights === undefined && xml === undefined) {
      throw new SheafError('USAGE', 'supply --statement URI, --xml FILE or both');
    }
    const curation = await import('../../curation/resolve.js');
    const { stopSignal } = await import('../run.js');
    const correction = xml === undefined ? undefined : { name: xml, chunks: chunksOf(xml) };
    const resolution = { filter: filterOf(args, options), rights, reason, correction };
    const reviews = await withStore(options.store, 'write', (store) =>
      curation.resolve(store, { ...resolution, signal: stopSignal() }),
    );
    return printReviews(reviews, options.json);
  },
});

const discard = defineCommand({
  name: 'discard',
  summary: 'Close entries unpublished; the same bytes will not open them again',
  arguments: IDS,
  options: GROUP_OPTIONS,
  examples: ['sheaf quarantine discard --source museum --cause missing-title'],
  async run({ args, options }) {
    const curation = await load();
    const discarded = await withStore(options.store, 'write', (store) =>
      curation.discard(store, filterOf(args, options)),
    );
    if (options.json) printJson({ discarded });
    else print([`${discarded} discarded`]);
    return 'complete';
  },
});

async function* chunksOf(file: string): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(file) as AsyncIterable<Buffer>;
  } catch (error) {
    throw new SheafError('BAD_INPUT', `cannot read ${file}: ${messageOf(error)}`);
  }
}

export const quarantine: CommandGroup = {
  name: 'quarantine',
  summary: 'Work through the records that the gate refused',
  commands: [list, show, resolve, discard],
};
