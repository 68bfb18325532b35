import { withoutArguments } from '../../model/public-url.js';

const PROTOCOL_ARGUMENT =
  /^(?:(?:verb|metadataPrefix|set|from|until|identifier|resumptionToken)=|$)/;

/** People paste whole requests. Anything else in the query belongs to the endpoint, and stays. */
export function baseUrlOf(url: string): string {
  return withoutArguments(url.replace(/#.*/, ''), PROTOCOL_ARGUMENT);
}
