import { SheafError } from '../../model/errors.js';
import { currentTime } from '../../model/time.js';
import { DocStoreClient, type ClientOptions } from '../../store/docstore/client.js';
import { between } from '../../store/docstore/filters.js';
import { scan } from '../../store/docstore/scan.js';
import type { CopyReport } from './report.js';
import type { Found, StudyOrigin } from './studies.js';

export type DocStoreSettings = Omit<ClientOptions, 'url' | 'retryDelays'>;

/** Patient enough for a restart of the DocStore. A wrong address should fail sooner. */
const RETRY_DELAYS = [0.5, 1, 2, 4, 8];
const FIRST_RETRY_DELAYS = [0.1, 0.5];
const PAGE_SIZE = 500;

/** Every document of a running DocStore, whole, a page at a time. */
export function openDocStoreOrigin(
  url: string,
  settings: DocStoreSettings | undefined,
  report: CopyReport,
): StudyOrigin {
  const client = new DocStoreClient({ ...settings, url, retryDelays: RETRY_DELAYS });

  async function* documents(): AsyncGenerator<Found> {
    try {
      const before = await client.count({}, { retryDelays: FIRST_RETRY_DELAYS });
      const started = currentTime() - client.clockLag;
      report.expected = before;
      let received = 0;
      const everything = { branches: () => [{ filter: {} }], wanted: () => PAGE_SIZE };
      for await (const { bytes, key } of scan(
        client,
        {},
        { ...everything, confirmEnd: 'always' },
      )) {
        received++;
        yield {
          bytes,
          place: `${client.address}, ${key ? `study ${key}` : `document ${received}`}`,
        };
      }
      await checkEnd(received, before, started);
    } catch (error) {
      if (!(error instanceof SheafError)) throw error;
      throw new SheafError(error.code, `cannot copy ${client.address}: ${error.message}`);
    } finally {
      client.close();
    }
  }

  async function checkEnd(received: number, before: number, started: number): Promise<void> {
    const after = await client.count({});
    if (received < Math.min(before, after)) {
      throw new SheafError('STORE_UNAVAILABLE', `it counts ${after} studies, but gave ${received}`);
    }
    const changed = await client.count({
      '_metadata.updated': between(started, currentTime() + 60),
    });
    if (changed === 0) return;
    report.warnings.push(
      `${changed} studies changed during the copy, which may lack those changes; stop the sync client and copy again`,
    );
  }

  return { name: client.address, documents: documents() };
}
