import type { Format } from '../format.js';
import { codebookReader } from './codebook-reader.js';
import { codebookWriter } from './codebook-writer.js';

export const ddi: Format = { readers: [codebookReader], writers: [codebookWriter] };
