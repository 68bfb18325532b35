import type { Format } from '../format.js';
import { OAIRE, openaireDialect } from './read.js';

/** The OpenAIRE Guidelines for Literature Repository Managers, version 4. */
export const openaire: Format = {
  labels: ['OpenAIRE'],
  offers: [{ namespace: OAIRE, rank: 55 }],
  readers: [],
  dialects: [openaireDialect],
  writers: [],
};
