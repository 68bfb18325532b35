import { node, writeElement, type DocumentElement } from '../../xml/document.js';
import { declarations, OAI } from '../envelope.js';
import { IdentifyDocument } from '../operations.generated.js';
import type { Verb } from '../verb.js';

/** For an empty store. Records that are copied into it later keep their old datestamps. */
const EPOCH = '1970-01-01T00:00:00Z';

const SAMPLE_ID = '0123456789abcdef'.repeat(4);

function identifierScheme(namespace: string): DocumentElement {
  const container = node(
    'oai-identifier',
    [
      node('scheme', ['oai']),
      node('repositoryIdentifier', [namespace]),
      node('delimiter', [':']),
      node('sampleIdentifier', [`oai:${namespace}:${SAMPLE_ID}`]),
    ],
    declarations(`${OAI}oai-identifier`, `${OAI}oai-identifier.xsd`),
  );
  return node('description', [writeElement(container)]);
}

/** OAI-PMH §4.2. */
export const identify: Verb = {
  name: 'Identify',
  required: [],
  optional: [],
  async answer({ execute, compressions }) {
    const { repository } = await execute(IdentifyDocument, {});
    return [
      node('repositoryName', [repository.name]),
      node('baseURL', [repository.baseUrl]),
      node('protocolVersion', [repository.protocolVersion]),
      ...repository.adminEmails.map((address) => node('adminEmail', [address])),
      node('earliestDatestamp', [repository.earliestDatestamp ?? EPOCH]),
      // GraphQL has it in capitals, which the server's own executor does not bother to make.
      node('deletedRecord', [repository.deletedRecord.toLowerCase()]),
      node('granularity', ['YYYY-MM-DDThh:mm:ssZ']),
      ...compressions.map((encoding) => node('compression', [encoding])),
      repository.namespace ? identifierScheme(repository.namespace) : undefined,
    ];
  },
};
