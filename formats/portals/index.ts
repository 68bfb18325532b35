import { kernel4Writer } from './datacite.js';
import { edmWriter } from './edm.js';
import { openaireWriter } from './openaire.js';
import { PortalRecord, type PublishedRecord } from './portal-record.js';
import { offers, type PortalWriter } from './portal-writer.js';

/** The formats that are written on request. ListMetadataFormats has them last, in this order. */
export const PORTAL_WRITERS: PortalWriter[] = [edmWriter, openaireWriter, kernel4Writer];

export const portalWriterFor = (prefix: string): PortalWriter | undefined =>
  PORTAL_WRITERS.find((writer) => writer.prefix === prefix);

/** The prefixes of the formats whose rules a record meets. */
export function portalPrefixesOf(stored: PublishedRecord): string[] {
  const record = new PortalRecord(stored);
  return PORTAL_WRITERS.filter((writer) => offers(writer, record)).map(({ prefix }) => prefix);
}
