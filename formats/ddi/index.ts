import type { Format } from '../format.js';
import { codebookReader } from './codebook-reader.js';
import { codebookWriter } from './codebook-writer.js';
import { lifecycleReader } from './lifecycle-reader.js';

export const ddi: Format = {
  labels: ['DDI'],
  offers: [
    { namespace: /^ddi:codebook:|icpsr\.umich\.edu\/DDI|ddialliance\.org.*codebook/i, rank: 90 },
    { namespace: /^ddi:(?:instance|studyunit):3_/, rank: 85 },
  ],
  readers: [codebookReader, lifecycleReader],
  writers: [codebookWriter],
};
