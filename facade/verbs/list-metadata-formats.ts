import { node } from '../../xml/document.js';
import { ProtocolError, quoted } from '../errors.js';
import type { Execute } from '../execute.js';
import {
  ItemFormatsDocument,
  ListMetadataFormatsDocument,
  type FormatFragment,
} from '../operations.generated.js';
import type { Verb } from '../verb.js';

export async function formatsOf(identifier: string, execute: Execute): Promise<FormatFragment[]> {
  const { harvestFormats } = await execute(ItemFormatsDocument, { identifier });
  if (harvestFormats) return harvestFormats;
  throw new ProtocolError('idDoesNotExist', `No record has the identifier ${quoted(identifier)}`);
}

/** OAI-PMH §4.4. */
export const listMetadataFormats: Verb = {
  name: 'ListMetadataFormats',
  required: [],
  optional: ['identifier'],
  async answer({ given: { identifier }, execute }) {
    const formats =
      identifier === undefined
        ? (await execute(ListMetadataFormatsDocument, {})).formats
        : await formatsOf(identifier, execute);
    if (formats.length === 0) {
      throw new ProtocolError('noMetadataFormats', 'This record is offered in no format');
    }
    return formats.map(({ prefix, schema, namespace }) =>
      node('metadataFormat', [
        node('metadataPrefix', [prefix]),
        node('schema', [schema]),
        node('metadataNamespace', [namespace]),
      ]),
    );
  },
};
