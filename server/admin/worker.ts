// A process that does one write or long read for the server, whose event loop must stay free for the public.
import { inspect } from 'node:util';
import { declaredSettings, loadConfiguration } from '../../config/configuration.js';
import type { Layer } from '../../config/given.js';
import { WRITES } from '../../curation/operations.js';
import { SheafError } from '../../model/errors.js';
import { openWriteStore } from '../../publishing/open.js';
import type { Job, Reply } from './job.js';
import { isLongRead, LONG_READS } from './long-reads.js';

const JOBS = { ...WRITES, ...LONG_READS };

const stop = new AbortController();
for (const event of ['SIGINT', 'SIGTERM', 'disconnect']) process.on(event, () => stop.abort());

async function perform({ name, input, store: location, config }: Job): Promise<unknown> {
  const cwd = process.cwd();
  const flags: Layer = new Map();
  if (config !== undefined)
    flags.set('config', { texts: [config], place: '--config', folder: cwd });
  // A takedown must not wait for a mistake in `sheaf.yaml` to be put right.
  const configuration =
    (name === 'reprocess' || name === 'publish') &&
    (await loadConfiguration([], { flags, environment: {}, cwd }));
  const store = await openWriteStore(location, { readonly: isLongRead(name) });
  try {
    return await JOBS[name](
      {
        store,
        signal: stop.signal,
        declared: (source) =>
          configuration && configuration.hasFile
            ? declaredSettings(configuration, source)
            : undefined,
      },
      input as never,
    );
  } finally {
    await store.close();
  }
}

function failure(error: unknown): Reply {
  return error instanceof SheafError
    ? { code: error.code, message: error.message }
    : { message: inspect(error, { depth: 1 }) };
}

process.once('message', (job: Job) => {
  void perform(job)
    .then((result): Reply => ({ result }), failure)
    .then((reply) => process.send?.(reply, () => process.exit()));
});
