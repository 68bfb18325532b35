export const LIDO_NAMESPACE = 'http://www.lido-schema.org';

/** Version 1.1 accepts every 1.0 record, and both have one namespace. */
export const LIDO_SCHEMA = `${LIDO_NAMESPACE}/schema/v1.1/lido-v1.1.xsd`;

const LIDO_SPELLING = /^https?:\/\/(?:www\.)?lido-schema\.org\/?$/i;

export function isLidoNamespace(namespace: string): boolean {
  return namespace === LIDO_NAMESPACE || LIDO_SPELLING.test(namespace);
}

/** None at all, or the envelope's, which a record with none inherits inside an OAI-PMH response. */
export function isAccidental(namespace: string): boolean {
  return namespace === '' || namespace === 'http://www.openarchives.org/OAI/2.0/';
}
