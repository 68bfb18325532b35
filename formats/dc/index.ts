import type { Format } from '../format.js';

export const dublinCore: Format = { readers: [], writers: [] };
