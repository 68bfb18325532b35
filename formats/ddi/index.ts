import type { Format } from '../format.js';
import { codebookReader } from './codebook-reader.js';
import { codebookWriter } from './codebook-writer.js';
import { lifecycleReader } from './lifecycle-reader.js';

export const ddi: Format = {
  readers: [codebookReader, lifecycleReader],
  writers: [codebookWriter],
};
