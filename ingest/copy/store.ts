import { openReadStore } from '../../store/open.js';
import { openWriteStore } from '../../publishing/open.js';
import type { Copier } from './copier.js';
import type { CopyReport } from './report.js';

/** Copies one of our own stores whole, as it was at one moment, also while it is in use. */
export async function storeCopier(location: string, report: CopyReport): Promise<Copier> {
  const reader = await openReadStore(location);
  report.expected = (await reader.totals().finally(() => reader.close())).total;
  const origin = await openWriteStore(location, { readonly: true });
  return {
    async copyInto(store): Promise<void> {
      for await (const slice of origin.dump()) {
        await store.restore(slice);
        const heads = slice.records?.map(({ head }) => head).filter((head) => head.published);
        if (heads) report.committed(heads.map((head) => (head.deleted ? 'deleted' : 'created')));
      }
    },
    close: () => origin.close(),
  };
}
