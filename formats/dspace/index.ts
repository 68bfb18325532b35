import type { Format } from '../format.js';
import { DIM, dimReader } from './dim.js';
import { XOAI, xoaiReader } from './xoai.js';

export const dspace: Format = {
  labels: ["DSpace's dim and xoai"],
  offers: [
    { namespace: XOAI, rank: 72 },
    { namespace: DIM, rank: 68 },
  ],
  readers: [dimReader, xoaiReader],
  writers: [],
};
