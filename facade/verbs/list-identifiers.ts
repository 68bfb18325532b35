import { listVerb } from '../list.js';
import { ListIdentifiersDocument } from '../operations.generated.js';
import { writeHeaders } from '../records.js';

/** OAI-PMH §4.3. */
export const listIdentifiers = listVerb('ListIdentifiers', ListIdentifiersDocument, writeHeaders);
