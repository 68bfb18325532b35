import type { Format } from '../format.js';
import { lidoReader } from './reader.js';
import { lidoWriter } from './writer.js';

export const lido: Format = {
  labels: ['LIDO'],
  offers: [{ namespace: /lido-schema\.org/, rank: 80 }],
  readers: [lidoReader],
  writers: [lidoWriter],
};
