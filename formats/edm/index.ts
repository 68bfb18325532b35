import type { Format } from '../format.js';
import { edmReader } from './edm-reader.js';
import { eseReader } from './ese-reader.js';

export const edm: Format = {
  labels: ['EDM', 'ESE'],
  offers: [
    { namespace: /europeana\.eu\/schemas\/edm/i, rank: 60 },
    { namespace: /22-rdf-syntax-ns/, prefix: /edm/i, rank: 60 },
    { namespace: /europeana\.eu\/schemas\/ese/i, rank: 20 },
  ],
  readers: [edmReader, eseReader],
  writers: [],
};
