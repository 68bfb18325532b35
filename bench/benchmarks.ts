import type { Benchmark } from './frame.js';
import { exportMemory, search } from './search.js';
import { harvest } from './harvest.js';
import { duringImport, lido, secondImport, workers } from './import.js';
import {
  largeEdm,
  largeCsv,
  largeFindingAid,
  largeJson,
  largeIso2709,
  largeLido,
  largeMods,
} from './large-files.js';
import { docStore, listRecords, portalLists } from './list-records.js';
import { mongodb } from './mongodb.js';
import { paging } from './paging.js';
import { shapes } from './shapes.js';
import { startUp } from './start-up.js';

/** By the name that picks one on the command line, in the order of the table. */
export const BENCHMARKS: Record<string, Benchmark> = {
  list: listRecords,
  portals: portalLists,
  paging,
  harvest,
  lido,
  workers,
  'second-import': secondImport,
  'large-lido': largeLido,
  'large-ead': largeFindingAid,
  'large-iso2709': largeIso2709,
  'large-mods': largeMods,
  'large-edm': largeEdm,
  'large-csv': largeCsv,
  'large-json': largeJson,
  shapes,
  'during-import': duringImport,
  docstore: docStore,
  'start-up': startUp,
  search,
  export: exportMemory,
  mongodb,
};
