import type { Format } from '../format.js';

export const ddi: Format = { readers: [], writers: [] };
