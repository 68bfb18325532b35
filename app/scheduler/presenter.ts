// A process of its own, which the scheduler starts: stores the labels and sets that `sheaf.yaml` now gives.
import { json } from 'node:stream/consumers';
import type { Presentation } from '../../model/source.js';
import { openWriteStore } from '../../publishing/open.js';
import { runAsChild } from './child-main.js';

await runAsChild(async (location) => {
  const sources = (await json(process.stdin)) as [name: string, presentation: Presentation][];
  const store = await openWriteStore(location);
  for (const [name, presentation] of sources) await store.present(name, presentation);
  await store.close();
  return '';
});
