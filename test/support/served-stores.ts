import { join } from 'node:path';
import { callSheaf } from './call-sheaf.js';
import { afterEachFile } from './clean-up.js';
import { asJsonLines, docStoreFixture, readStudies, startDocStore } from './docstore.js';
import { savedResponse } from './harvester.js';
import { HAS_MONGODB, newDatabase } from './mongodb.js';
import { hostSheaf } from './host-sheaf.js';
import { tempFolder } from './sheaf.js';

const standIns = [];
afterEachFile(() => Promise.all(standIns.splice(0).map((standIn) => standIn.stop())));

/** Runs a command that must end as `complete`. */
async function mustRun(args) {
  const { status, stderr } = await callSheaf(args);
  if (status !== 0) throw new Error(`sheaf ${args.join(' ')} ended with ${status}: ${stderr}`);
}

/** Imports records (see `savedResponse`) as a partner's. */
export async function importRecords(store, source, baseUrl, records) {
  const folder = tempFolder({ 'page.xml': savedResponse(baseUrl, records) });
  await mustRun(['import', join(folder, 'page.xml'), '--source', source, '--store', store]);
}

async function copyInto(store, studies) {
  const folder = tempFolder({ 'dump.jsonl': asJsonLines(studies) });
  await mustRun(['copy', join(folder, 'dump.jsonl'), '--store', store]);
  const update = ({ _provenance: [{ base_url, identifier }] }) =>
    importRecords(store, 'updates', base_url, [{ identifier, title: 'A new title' }]);
  return { store, args: ['--store', store], update };
}

export const SQLITE = {
  name: 'a SQLite copy',
  fill: (studies = readStudies()) => copyInto(join(tempFolder(), 'sheaf.db'), studies),
};

const MONGODB = {
  name: 'a MongoDB copy',
  fill: (studies = readStudies()) => copyInto(newDatabase(), studies),
};

export const DOCSTORE = {
  name: 'the DocStore stand-in',
  async fill(studies = readStudies()) {
    const standIn = await startDocStore({ studies });
    standIns.push(standIn);
    const update = async (study) => standIn.studies.update(study._aggregator_identifier);
    return { standIn, args: ['--document-store-url', standIn.url], update };
  },
};

/**
 * Every store that can be served. `fill(studies)` gives the `args` that name it to `sheaf serve`,
 * and `update(study)`, which changes that study now.
 */
export const STORES = [SQLITE, DOCSTORE, ...(HAS_MONGODB ? [MONGODB] : [])];

export const SOURCES_FILE = ['--oai-set-sources-path', docStoreFixture('sources.yaml')];
export const SET_FILES = [
  ...SOURCES_FILE,
  ...['--oai-set-configurable-path', docStoreFixture('configurable.yaml')],
];

export const listSizes = (dc, ddi = dc, datacite = dc) =>
  Object.entries({ dc, ddi25: ddi, datacite }).flatMap(([name, size]) => [
    `--oai-pmh-list-size-oai-${name}`,
    String(size),
  ]);

/** Fills a store and serves it. The server has the store's members too. */
export async function serveStudies(store, args = [], studies?) {
  const filled = await store.fill(studies);
  return Object.assign(await hostSheaf([...filled.args, ...args]), filled);
}

const IDS = readStudies().map((study) => study._aggregator_identifier);

/** The twelve fixtures go by their line in the file. */
export const idOf = (line) => IDS[line - 1];
export const lineOf = (identifier) => IDS.indexOf(identifier) + 1;
