import type { Format } from '../format.js';
import { dublinCoreReader } from './read.js';
import { dublinCoreWriter } from './write.js';

export const dublinCore: Format = {
  labels: ['oai_dc'],
  offers: [{ namespace: /oai[_-]?dc|purl\.org\/dc\/elements/i, rank: 10 }],
  readers: [dublinCoreReader],
  writers: [dublinCoreWriter],
};
