import { messageOf } from '../../model/errors.js';

/**
 * The whole life of a small process that `startChild` has started. What `work` gives goes to
 * standard output, and its failure to standard error.
 */
export async function runAsChild(work: (location: string) => Promise<string>): Promise<void> {
  // Handlers run between two transactions, so no marker of a commit in flight is left behind.
  for (const event of ['disconnect', 'SIGTERM', 'SIGINT']) process.on(event, () => process.exit(0));
  try {
    process.stdout.write(await work(process.env.SHEAF_STORE ?? ''), () => process.exit(0));
  } catch (error) {
    process.stderr.write(messageOf(error), () => process.exit(1));
  }
}
