import { listVerb } from '../list.js';
import { ListRecordsDocument } from '../operations.generated.js';
import { writeRecords } from '../records.js';

/** OAI-PMH §4.5. */
export const listRecords = listVerb('ListRecords', ListRecordsDocument, writeRecords);
