type DeletedRecordPolicy = 'no' | 'transient' | 'persistent';

/** How this repository presents itself (OAI-PMH §4.2). */
export interface Repository {
  name: string;
  /** The public address of the OAI-PMH endpoint. */
  baseUrl: string;
  adminEmails: string[];
  protocolVersion: string;
  deletedRecord: DeletedRecordPolicy;
  /** With it, identifiers are served as `oai:<namespace>:<id>`. */
  namespace?: string;
}

/** What Identify says until a name is set, as the CESSDA repo handler does. */
export const DEFAULT_NAME = 'Kuha2 oai-pmh repository';

/** The name for a page's heading. The default means nothing to a visitor. */
export const displayNameOf = ({ name }: Repository): string =>
  name === DEFAULT_NAME ? 'Catalogue' : name;

export function servedIdentifier(id: string, { namespace }: Repository): string {
  return namespace === undefined ? id : `oai:${namespace}:${id}`;
}

/** Our identifier without its namespace, from either form. */
export function bareIdentifier(identifier: string, repository: Repository): string {
  const prefix = servedIdentifier('', repository);
  return identifier.startsWith(prefix) ? identifier.slice(prefix.length) : identifier;
}
