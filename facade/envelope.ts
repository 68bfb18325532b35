import { node, type DocumentElement } from '../xml/document.js';
import { removeForbidden } from '../xml/escape.js';
import { uriReference } from '../xml/uri.js';
import { XSI_NAMESPACE, type Attributes } from '../xml/write.js';
import type { Arguments } from './arguments.js';

export const OAI = 'http://www.openarchives.org/OAI/2.0/';

/** What the root of a response, or of a container in it, must declare (§3.2, §3.4). */
export function declarations(namespace: string, schema: string, prefix?: string): Attributes {
  return {
    [prefix === undefined ? 'xmlns' : `xmlns:${prefix}`]: namespace,
    'xmlns:xsi': XSI_NAMESPACE,
    'xsi:schemaLocation': `${namespace} ${schema}`,
  };
}

const asUri = (value: string): string => uriReference(removeForbidden(value).trim());

export interface Heading {
  responseDate: string;
  url: string;
  /** Absent after `badVerb` and `badArgument` (§3.2). */
  echo?: Arguments & { verb: string };
}

export function envelope(
  { responseDate, url, echo }: Heading,
  body: DocumentElement,
): DocumentElement {
  // Even the answer to an identifier that is no URI must pass the schema.
  const identifier = echo?.identifier === undefined ? undefined : asUri(echo.identifier);
  const request = node('request', [asUri(url)], { ...echo, identifier });
  return node(
    'OAI-PMH',
    [node('responseDate', [responseDate]), request, body],
    declarations(OAI, `${OAI}OAI-PMH.xsd`),
  );
}
