import type { CandidateReading } from '../model/candidate.js';
import type { Policy } from '../model/source.js';
import type { Interpreted } from './interpret.js';
import { readWithout } from './read.js';

/** What the publishing rule needs of an interpreted original. */
export function forPublishing(
  { original, reading, decision }: Interpreted,
  policy: Policy,
): CandidateReading {
  const { content, rights, alteration } = reading;
  if (!alteration) return { content, rights, decision };
  return {
    content,
    rights,
    decision,
    alteration,
    readWithout: (addresses) => readWithout(original, policy, addresses),
  };
}
