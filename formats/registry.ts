import type { XmlElement } from '../xml/tree.js';
import { anyXml } from './any-xml/index.js';
import { datacite } from './datacite/index.js';
import { dublinCore } from './dc/index.js';
import { ddi } from './ddi/index.js';
import { docStore } from './docstore/index.js';
import { dspace } from './dspace/index.js';
import { ead } from './ead/index.js';
import { edm } from './edm/index.js';
import type { Format, XmlReader, FormatWriter, Offer, Reader, ReadOptions } from './format.js';
import { json } from './json/index.js';
import { lido } from './lido/index.js';
import { marc } from './marc/index.js';
import { mets } from './mets/index.js';
import { mods } from './mods/index.js';
import { openaire } from './openaire/index.js';
import { qualifiedDublinCore } from './qdc/index.js';
import { table } from './table/index.js';

/** Every format. ListMetadataFormats follows this order. */
const FORMATS: Format[] = [
  dublinCore,
  ddi,
  datacite,
  lido,
  ead,
  marc,
  mods,
  mets,
  qualifiedDublinCore,
  dspace,
  openaire,
  edm,
  table,
  json,
  docStore,
  anyXml,
];

/** The reader, handing each record that is in one of its dialects to that dialect. */
function withDialects(reader: Reader): Reader {
  const dialects = FORMATS.flatMap((format) => format.dialects ?? []).filter(
    ({ of }) => of === reader.name,
  );
  if (dialects.length === 0 || !('roots' in reader)) return reader;
  return {
    ...reader,
    version: dialects.reduce((sum, { version }) => sum + version, reader.version),
    isForStaff: (element: XmlElement) =>
      [reader, ...dialects].some((each) => each.isForStaff?.(element)),
    read: (root: XmlElement, options: ReadOptions) =>
      (dialects.find((each) => each.matches(root)) ?? reader).read(root, options),
  };
}

export const READERS: Reader[] = FORMATS.flatMap((format) => format.readers).map(withDialects);
export const XML_READERS: XmlReader[] = READERS.filter((reader) => 'roots' in reader);
export const WRITERS: FormatWriter[] = FORMATS.flatMap((format) => format.writers);

export const LABELS: string[] = FORMATS.flatMap((format) => format.labels ?? []);
export const OFFERS: Offer[] = FORMATS.flatMap((format) => format.offers ?? []);

const READERS_BY_NAME = new Map(READERS.map((reader) => [reader.name, reader]));

export const readerNamed = (name: string): Reader | undefined => READERS_BY_NAME.get(name);

/** The formats whose records are stored in parts, and put together when they are served. */
export const PREFIXES_WITH_PARTS: string[] = FORMATS.filter(({ readers }) =>
  readers.some((reader) => 'parts' in reader),
).flatMap(({ writers }) => writers.map(({ prefix }) => prefix));
