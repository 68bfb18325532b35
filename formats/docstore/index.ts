import type { Format } from '../format.js';
import { docStoreReader } from './read.js';

export const docStore: Format = { readers: [docStoreReader], writers: [] };
