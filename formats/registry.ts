import { datacite } from './datacite/index.js';
import { dublinCore } from './dc/index.js';
import { ddi } from './ddi/index.js';
import { ead } from './ead/index.js';
import type { Format, FormatReader, FormatWriter } from './format.js';
import { lido } from './lido/index.js';

/** Every format. ListMetadataFormats follows this order. */
const FORMATS: Format[] = [dublinCore, ddi, datacite, lido, ead];

export const READERS: FormatReader[] = FORMATS.flatMap((format) => format.readers);
export const WRITERS: FormatWriter[] = FORMATS.flatMap((format) => format.writers);
