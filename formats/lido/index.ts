import type { Format } from '../format.js';
import { lidoReader } from './read.js';
import { lidoWriter } from './write.js';

export const lido: Format = {
  labels: ['LIDO'],
  offers: [{ namespace: /lido-schema\.org/, rank: 80 }],
  readers: [lidoReader],
  writers: [lidoWriter],
};
