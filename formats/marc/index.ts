import type { Format } from '../format.js';
import { marcReader } from './read.js';

/** Partners offer MARC's relatives under its namespace, and only the prefix tells them apart. */
const NOT_A_RELATIVE = /^(?!.*(?:(?:uni|inter|dan|nor|rus)[_-]?marc|mab|authorit))/i;

export const marc: Format = {
  labels: ['MARC 21'],
  offers: [
    { namespace: /loc\.gov\/(?:MARC21|standards\/marcxml)/i, prefix: NOT_A_RELATIVE, rank: 64 },
    { namespace: /marcxchange/i, prefix: /marc[_-]?21/i, rank: 64 },
    // MarcXchange carries any kind of MARC, so it is not recommended unseen.
    { namespace: /marcxchange/i, prefix: NOT_A_RELATIVE, rank: 5 },
  ],
  readers: [marcReader],
  writers: [],
};
