import * as z from 'zod';
import type { Cause, Fault } from './quarantine.js';
import type { RightsDecision } from './rights/decide.js';

const LONGEST_IDENTIFIER = 2000;

const present = (message: string): z.ZodString => z.string({ error: message }).min(1, message);

/** The one contract that every record passes, whichever adapter it came from. */
const CONTRACT = z.strictObject({
  identifier: present('the record has no identifier').max(
    LONGEST_IDENTIFIER,
    `the identifier passes the limit of ${LONGEST_IDENTIFIER} characters`,
  ),
  title: present('the record has no title'),
  refusal: z.undefined({ error: (issue) => String(issue.input) }),
});

const CAUSE_OF: Record<string, Cause> = {
  identifier: 'missing-identifier',
  title: 'missing-title',
  refusal: 'rights',
};

/** What keeps a record out; nothing when it passes. */
export function faultsOf(
  identifier: string | undefined,
  title: string | undefined,
  rights: Pick<RightsDecision, 'refusal'>,
): Fault[] {
  const { error } = CONTRACT.safeParse({ identifier, title, refusal: rights.refusal });
  return (error?.issues ?? []).map(({ code, path, message }) => ({
    cause: (code !== 'too_big' && CAUSE_OF[String(path[0])]) || 'limit',
    message,
  }));
}
