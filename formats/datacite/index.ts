import type { Format } from '../format.js';
import { dataciteReader } from './read.js';
import { dataciteWriter } from './write.js';

export const datacite: Format = {
  labels: ['DataCite'],
  offers: [{ namespace: /datacite\.org/, rank: 50 }],
  readers: [dataciteReader],
  writers: [dataciteWriter],
};
