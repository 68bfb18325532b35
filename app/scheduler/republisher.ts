// A process of its own, which the scheduler starts: publishes again what is due, then ends.
import { setTimeout as sleep } from 'node:timers/promises';
import { currentTime } from '../../model/time.js';
import { isAnythingDue } from '../../publishing/records/due.js';
import { openWriteStore } from '../../publishing/open.js';
import { runAsChild } from './child-main.js';
import { HEAD_START } from './schedule.js';

await runAsChild(async (location) => {
  const store = await openWriteStore(location);
  let restamped = 0;
  while (process.connected && (await isAnythingDue(store.tables, currentTime() + HEAD_START))) {
    restamped += await store.republishDue();
    await sleep(100);
  }
  await store.close();
  return String(restamped);
});
