// A process of its own, which the scheduler starts: publishes again what is due, then ends.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../model/errors.js';
import { currentTime } from '../../model/time.js';
import { isAnythingDue } from '../../publishing/records/due.js';
import { openWriteStore } from '../../publishing/open.js';
import { HEAD_START } from './schedule.js';

// These are heard between two transactions, so no marker of a commit in flight is left behind.
for (const event of ['disconnect', 'SIGTERM', 'SIGINT']) process.on(event, () => process.exit(0));

try {
  const store = await openWriteStore(process.env.SHEAF_STORE ?? '');
  let restamped = 0;
  while (process.connected && (await isAnythingDue(store.tables, currentTime() + HEAD_START))) {
    restamped += await store.republishDue();
    await sleep(100);
  }
  await store.close();
  process.stdout.write(String(restamped), () => process.exit(0));
} catch (error) {
  process.stderr.write(messageOf(error), () => process.exit(1));
}
