import type { Format } from '../format.js';
import { dataciteReader } from './read.js';
import { dataciteWriter } from './write.js';

export const datacite: Format = {
  labels: ['DataCite'],
  offers: [{ namespace: /datacite\.org|namespace\.openaire\.eu\/schema\/oaire/, rank: 50 }],
  readers: [dataciteReader],
  writers: [dataciteWriter],
};
