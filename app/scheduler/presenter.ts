// A process of its own, which the scheduler starts: stores how `sheaf.yaml` now presents sources.
import { json } from 'node:stream/consumers';
import { messageOf } from '../../model/errors.js';
import type { Presentation } from '../../model/source.js';
import { openWriteStore } from '../../publishing/open.js';

// These are heard between two transactions, so no marker of a commit in flight is left behind.
for (const event of ['disconnect', 'SIGTERM', 'SIGINT']) process.on(event, () => process.exit(0));

try {
  const sources = (await json(process.stdin)) as [name: string, presentation: Presentation][];
  const store = await openWriteStore(process.env.SHEAF_STORE ?? '');
  for (const [name, presentation] of sources) await store.present(name, presentation);
  await store.close();
  process.exit(0);
} catch (error) {
  process.stderr.write(messageOf(error), () => process.exit(1));
}
