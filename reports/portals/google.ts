import { abstractOf, schemaTypeOf } from '../../formats/schema-org/json-ld.js';
import { describe } from '../../model/content.js';
import type { Requirement } from '../../model/report.js';
import { failed, type Check, type Portal } from './portal.js';

// Google Dataset Search reads a `Dataset` in the JSON-LD of a record's page. It requires a name,
// which every record has, and a description. The page shortens one that is too long.

const SHORTEST = 50;

const NO_DATASET: Requirement = {
  rule: 'dataset',
  message: 'Its type is not Dataset, so only ordinary web search lists it.',
  mend: 'If it is one, add the rule { map: types, values: { WORD: Dataset } }.',
};

/** Each is given the length of the description. */
const CHECKS: Check<number>[] = [
  {
    rule: 'description',
    message: 'It has no description.',
    mend: 'Say where one stands, with fields: { abstracts: SELECTOR }.',
    passes: (length) => length > 0,
  },
  {
    rule: 'description-too-short',
    message: `Its description has fewer than ${SHORTEST} characters.`,
    mend: 'Ask the partner for a fuller one, or drop a short first one with { drop: abstracts, if: PATTERN }.',
    passes: (length) => length === 0 || length >= SHORTEST,
  },
];

export const google: Portal = {
  label: 'Google Dataset Search',
  unmet({ output: { body } }) {
    if (schemaTypeOf(body.content) !== 'Dataset') return [NO_DATASET];
    return failed(CHECKS, Array.from(abstractOf(describe(body.content)) ?? '').length);
  },
};
