import { Random } from './random.js';
import * as words from './words.js';

const TYPES = ['Text', 'Image', 'Dataset', 'PhysicalObject', 'Sound', 'MovingImage'];
const FORMATS = ['application/pdf', 'image/jpeg', 'image/tiff', 'text/csv'];
const OPEN =
  '<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.openarchives.org/OAI/2.0/oai_dc/ http://www.openarchives.org/OAI/2.0/oai_dc.xsd">';

export const PARTNER_URL = 'https://partner.example.org/oai';

/** One OAI-PMH `record` in `oai_dc`, of 2 KB on average. */
export function dublinCoreRecord(seed: number, index: number): string {
  const random = new Random(seed, 'dc', index);
  const language = random.zipf(words.LANGUAGES);
  const tagged = ` xml:lang="${language}"`;
  const dc = (name: string, text: string | number, attributes = ''): string =>
    `<dc:${name}${attributes}>${text}</dc:${name}>`;
  const changed = new Date(Date.UTC(2015, 0, 1) + random.between(0, 3e8) * 1000);
  return [
    `<record><header><identifier>oai:partner.example.org:${index}</identifier>`,
    `<datestamp>${changed.toISOString().replace('.000', '')}</datestamp>`,
    `<setSpec>collection:${random.between(1, 20)}</setSpec></header><metadata>${OPEN}`,
    dc('title', words.phrase(random, 3, 12), tagged),
    random.some(1, 3, () => dc('creator', random.zipf(words.MAKERS))),
    random.some(2, 7, () => dc('subject', random.zipf(words.SUBJECTS), tagged)),
    dc('description', words.prose(random, 2, 12), tagged),
    dc('publisher', random.zipf(words.INSTITUTIONS)),
    dc('date', random.between(1750, 2024)),
    dc('type', random.zipf(TYPES)),
    dc('format', random.zipf(FORMATS)),
    dc('identifier', `https://partner.example.org/items/${index}`),
    dc('language', language),
    random.some(0, 2, () => dc('coverage', random.zipf(words.PLACES))),
    dc('rights', random.zipf(words.RIGHTS)),
    '</oai_dc:dc></metadata></record>\n',
  ].join('');
}

const RESPONSE_START = `<?xml version="1.0" encoding="UTF-8"?>
<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><responseDate>2025-01-01T00:00:00Z</responseDate><request>${PARTNER_URL}</request>`;

/** One saved ListRecords response that holds them all. */
export function* dublinCoreFile(seed: number, count: number, first = 0): Generator<string> {
  yield `${RESPONSE_START}<ListRecords>\n`;
  for (let index = first; index < first + count; index++) yield dublinCoreRecord(seed, index);
  yield '</ListRecords></OAI-PMH>\n';
}
