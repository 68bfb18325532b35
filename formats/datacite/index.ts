import type { Format } from '../format.js';

export const datacite: Format = { readers: [], writers: [] };
