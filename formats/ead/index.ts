import type { Format } from '../format.js';
import { EAD_2002, EAD3 } from './dialect.js';
import { eadReader } from './read.js';
import { writerFor } from './write.js';

export const ead: Format = {
  labels: ['EAD'],
  offers: [{ namespace: /1-931666-22-9|ead3\.archivists\.org|loc\.gov\/ead/, rank: 75 }],
  readers: [eadReader],
  writers: [EAD_2002, EAD3].map(writerFor),
};
