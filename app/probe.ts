import type { Options } from '../config/options.js';
import { probeEndpoint, type Probe } from '../ingest/oai-pmh/probe.js';
import { checkUrl } from './check-url.js';
import type { PARTNER_OPTIONS } from './runs/options.js';

export async function probeUrl(
  url: string,
  options: Pick<Options, (typeof PARTNER_OPTIONS)[number]>,
): Promise<Probe> {
  return probeEndpoint(checkUrl(url), options);
}
