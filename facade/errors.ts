/** OAI-PMH §3.6. */
type ProtocolErrorCode =
  | 'badArgument'
  | 'badResumptionToken'
  | 'badVerb'
  | 'cannotDisseminateFormat'
  | 'idDoesNotExist'
  | 'noMetadataFormats'
  | 'noRecordsMatch'
  | 'noSetHierarchy';

/** An answer that the protocol provides for. It is sent with HTTP 200. */
export class ProtocolError extends Error {
  override readonly name: string = 'ProtocolError';

  constructor(
    readonly code: ProtocolErrorCode,
    message: string,
  ) {
    super(message);
  }
}

const MOST_QUOTED = 200;

/** A harvester's own words, for a message. */
export function quoted(value: string): string {
  return value.length > MOST_QUOTED ? `"${value.slice(0, MOST_QUOTED)}…"` : `"${value}"`;
}
