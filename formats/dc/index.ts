import type { Format } from '../format.js';
import { dublinCoreReader } from './read.js';
import { dublinCoreWriter } from './write.js';

export const dublinCore: Format = { readers: [dublinCoreReader], writers: [dublinCoreWriter] };
