import fc from 'fast-check';
import { afterAll, vi } from 'vitest';
import { forgetSecrets } from '../../telemetry/secrets.js';
import { cleanUpAfterFile } from './clean-up.js';

// Seeded, so that a failure repeats. SEED=n tries other cases.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 20_020_614), numRuns: 100 });

// The next file runs in the same process, and must find it as this one did.
afterAll(async () => {
  vi.useRealTimers().unstubAllEnvs().unstubAllGlobals().restoreAllMocks();
  forgetSecrets();
  await cleanUpAfterFile();
});
