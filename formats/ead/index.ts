import type { Format } from '../format.js';

export const ead: Format = { readers: [], writers: [] };
