import type { Format } from '../format.js';

export const lido: Format = { readers: [], writers: [] };
