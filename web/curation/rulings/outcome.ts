import type { RuledFragment } from '../../api/operations.generated.js';
import type { Notice } from '../../state/notice.js';

/** What was done, and what the public sees after it, which another ruling may still decide. */
export async function outcome(
  done: string,
  answer: Promise<{ ruled: RuledFragment }>,
): Promise<Notice> {
  const { ruled } = await answer;
  return {
    text: `${done} The record is ${ruled.public ? 'public' : 'not public'}.`,
    warnings: ruled.warnings,
  };
}
