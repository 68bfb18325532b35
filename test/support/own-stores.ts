import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { openSource, openDryRun } from '../../ingest/run/batch-writer.js';
import { listFiles } from '../../ingest/files/inputs.js';
import { importFiles } from '../../ingest/files/import.js';
import { servedItems } from '../../loaders/items.js';
import { titleOf } from '../../model/content.js';
import { metadataOf } from '../../model/record.js';
import { currentTime } from '../../model/time.js';
import { openReadStore } from '../../store/open.js';
import { openWriteStore } from '../../publishing/open.js';
import { emptyDatabase, HAS_MONGODB, recycle } from './mongodb.js';
import { tempFolder } from './sheaf.js';

const REPOSITORY = {
  name: 'Harbour Aggregator',
  baseUrl: 'https://aggregator.example.org/v0/oai',
  adminEmails: [],
  protocolVersion: '2.0',
  deletedRecord: 'persistent' as const,
};

const SQLITE = { name: 'SQLite', location: () => join(tempFolder(), 'sheaf.db') };
const MONGODB = { name: 'MongoDB', location: emptyDatabase, recycle };

/** Every store that Sheaf writes to, where this suite has it. `location()` names a new one. */
export const OWN_STORES = HAS_MONGODB ? [SQLITE, MONGODB] : [SQLITE];

/**
 * A new store for one test, driven in this process. Each import happens a minute after the last,
 * so that a datestamp that moves is seen to move.
 */
export async function newStore({ location, recycle } = OWN_STORES[0]) {
  vi.useFakeTimers({ toFake: ['Date'] });
  const place = await location();
  const writer = await openWriteStore(place, { create: true, clock: currentTime });
  const reader = await openReadStore(place, { clock: currentTime });
  onTestFinished(async () => {
    vi.useRealTimers();
    await Promise.all([reader.close(), writer.close()]);
    await recycle?.(place);
  });
  const tick = () => vi.setSystemTime(Date.now() + 60_000);

  /** `files` is one document, or names and their contents. */
  function load(files, options?) {
    const isOne = typeof files === 'string' || Buffer.isBuffer(files);
    return loadFolder(tempFolder(isOne ? { 'input.xml': files } : files), options);
  }

  async function loadFolder(
    folder,
    { source = 'partner', dryRun = false, settings = {}, ...options } = {},
  ) {
    tick();
    const given = { flags: settings };
    const batches = await (dryRun
      ? openDryRun(writer, source, given)
      : openSource(writer, source, given, 'import'));
    const summary = await importFiles(batches, await listFiles([folder]), options);
    return { ...summary, warnings: summary.warnings.map((line) => line.replace(`${folder}/`, '')) };
  }

  async function records(filter = {}) {
    const page = await reader.list({ filter: { deleted: 'INCLUDE', ...filter }, limit: 5000 });
    return page.entries.map(({ record }) => ({
      ...record,
      title: record.body && titleOf(record.body.content),
    }));
  }

  return {
    place,
    writer,
    reader,
    tick,
    load,
    loadFolder,
    records,
    titles: async () => (await records({ deleted: 'EXCLUDE' })).map(({ title }) => title).sort(),
    quarantine: () => writer.tables.quarantine({ status: 'open' }),
    sourceId: async (name) => (await writer.tables.sources()).find((each) => each.name === name).id,
    async xml(id, format) {
      const filter = { deleted: 'INCLUDE', format, ids: [id] };
      const query = { filter, limit: 1, renderings: true };
      const { items } = await servedItems(reader, REPOSITORY, query, 'record');
      const rendering = items[0]?.rendering;
      return rendering && metadataOf(rendering).toString();
    },
  };
}
