import type { Format } from '../format.js';
import { EAD_2002, EAD3 } from './dialect.js';
import { eadReader } from './read.js';
import { writerFor } from './write.js';

export const ead: Format = { readers: [eadReader], writers: [EAD_2002, EAD3].map(writerFor) };
