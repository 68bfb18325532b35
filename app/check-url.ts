import { httpUrl } from '../config/values.js';
import { baseUrlOf } from '../ingest/oai-pmh/base-url.js';
import { SheafError } from '../model/errors.js';

/** The base URL of the endpoint that a user has named. */
export function checkUrl(url: string): string {
  if (httpUrl.parse(url, '') !== undefined) return baseUrlOf(url);
  throw new SheafError(
    'USAGE',
    `expected ${httpUrl.expected}, such as https://data.example.org/oai`,
  );
}
