import type { Format } from '../format.js';
import { tableReader } from './read.js';

export const table: Format = { readers: [tableReader], writers: [] };
