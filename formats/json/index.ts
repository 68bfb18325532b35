import type { Format } from '../format.js';
import { jsonReader } from './read.js';

export const json: Format = { readers: [jsonReader], writers: [] };
