// The stand-in as a process of its own. It prints its URL when it is ready.
//   npx jiti test/support/docstore-main.ts [--port N] [--file STUDIES.jsonl | --generate N]
import { parseArgs } from 'node:util';
import { generateStudies, readStudies, startDocStore } from './docstore.js';

const { values } = parseArgs({
  options: {
    port: { type: 'string', default: '0' },
    file: { type: 'string' },
    generate: { type: 'string' },
    // Kills itself with SIGKILL halfway through this reply, counted from 1.
    'die-in-reply': { type: 'string' },
  },
});

const standIn = await startDocStore({
  port: Number(values.port),
  studies: values.generate ? generateStudies(Number(values.generate)) : readStudies(values.file),
});

let replies = 0;
standIn.fault = () => {
  // Nobody can read the log from outside, and a benchmark would fill it.
  standIn.requests.length = 0;
  if (++replies !== Number(values['die-in-reply'])) return undefined;
  setTimeout(() => process.kill(process.pid, 'SIGKILL'), 100);
  return 'stall';
};
console.log(standIn.url);
