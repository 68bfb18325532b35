import type { Format } from '../format.js';
import { lidoReader } from './reader.js';
import { lidoWriter } from './writer.js';

export const lido: Format = { readers: [lidoReader], writers: [lidoWriter] };
