import type { Format } from '../format.js';
import { dataciteReader } from './read.js';
import { dataciteWriter } from './write.js';

export const datacite: Format = { readers: [dataciteReader], writers: [dataciteWriter] };
