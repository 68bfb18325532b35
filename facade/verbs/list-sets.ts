import { node, writeElement, type DocumentElement } from '../../xml/document.js';
import { declarations, OAI } from '../envelope.js';
import { ProtocolError } from '../errors.js';
import { ListSetsDocument } from '../operations.generated.js';
import { badToken } from '../token.js';
import type { Verb } from '../verb.js';

const DUBLIN_CORE = {
  'xmlns:dc': 'http://purl.org/dc/elements/1.1/',
  ...declarations(`${OAI}oai_dc/`, `${OAI}oai_dc.xsd`, 'oai_dc'),
};

/** The schema wants an element here, not bare text. */
function setDescription(text: string): DocumentElement {
  const container = node('oai_dc:dc', [node('dc:description', [text])], DUBLIN_CORE);
  return node('setDescription', [writeElement(container)]);
}

/** OAI-PMH §4.6. The list is never split, so no token is good for it. */
export const listSets: Verb = {
  name: 'ListSets',
  required: [],
  optional: ['resumptionToken'],
  async answer({ resumed, execute }) {
    if (resumed) throw badToken();
    const { sets } = await execute(ListSetsDocument, {});
    if (sets.length === 0) throw new ProtocolError('noSetHierarchy', 'This repository has no sets');
    return sets.map(({ spec, name, description }) =>
      node('set', [
        node('setSpec', [spec]),
        node('setName', [name]),
        description ? setDescription(description) : undefined,
      ]),
    );
  },
};
