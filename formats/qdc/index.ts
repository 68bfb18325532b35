import type { Format } from '../format.js';
import { digitalCommonsDialect, QUALIFIED, qualifiedDcReader } from './read.js';

export const qualifiedDublinCore: Format = {
  labels: ['qualified Dublin Core'],
  offers: [
    { namespace: QUALIFIED, rank: 30 },
    // DSpace announces it under the namespace of the DCMI terms.
    { namespace: /purl\.org\/dc\/(?:terms|elements)|oai_dc/i, prefix: QUALIFIED, rank: 30 },
  ],
  readers: [qualifiedDcReader],
  dialects: [digitalCommonsDialect],
  writers: [],
};
