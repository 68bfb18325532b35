import { ProtocolError } from '../errors.js';
import { GetRecordDocument } from '../operations.generated.js';
import { writeRecords } from '../records.js';
import type { Verb } from '../verb.js';
import { formatsOf } from './list-metadata-formats.js';

/** OAI-PMH §4.1. */
export const getRecord: Verb = {
  name: 'GetRecord',
  required: ['identifier', 'metadataPrefix'],
  optional: [],
  async answer({ given: { identifier = '', metadataPrefix: prefix = '' }, execute }) {
    const { harvestItem } = await execute(GetRecordDocument, { identifier, prefix });
    if (harvestItem) return [writeRecords([harvestItem])];
    const offered = (await formatsOf(identifier, execute)).map((format) => format.prefix);
    const message = `This record is not offered as ${prefix}, only as ${offered.join(', ')}`;
    throw new ProtocolError('cannotDisseminateFormat', message);
  },
};
