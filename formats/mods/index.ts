import type { Format } from '../format.js';
import { modsReader } from './read.js';

export const mods: Format = {
  labels: ['MODS'],
  offers: [{ namespace: /loc\.gov\/(?:standards\/)?mods/i, rank: 70 }],
  readers: [modsReader],
  writers: [],
};
