import type { Format } from '../format.js';
import { metsReader } from './read.js';

export const mets: Format = {
  labels: ['METS'],
  offers: [{ namespace: /loc\.gov\/(?:standards\/)?METS(?!\/v2)/i, rank: 66 }],
  readers: [metsReader],
  writers: [],
};
