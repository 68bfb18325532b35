import type { Verb } from '../verb.js';
import { getRecord } from './get-record.js';
import { identify } from './identify.js';
import { listIdentifiers } from './list-identifiers.js';
import { listMetadataFormats } from './list-metadata-formats.js';
import { listRecords } from './list-records.js';
import { listSets } from './list-sets.js';

export const VERBS: Verb[] = [
  getRecord,
  identify,
  listIdentifiers,
  listMetadataFormats,
  listRecords,
  listSets,
];
