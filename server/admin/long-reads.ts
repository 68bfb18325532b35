import type { WriteContext } from '../../curation/operations.js';
import { Sources } from '../../curation/sources.js';
import type { PortalName, Report } from '../../model/report.js';
import { recordsAsPublished } from '../../publishing/drafts/as-published.js';
import { writePreviewStore } from '../../publishing/drafts/preview-store.js';
import { makeReport } from '../../reports/report.js';

/** Each reads a whole source, and so is done by a worker, as writes are. */
export const LONG_READS = {
  async report(
    { store: { tables }, signal }: WriteContext,
    order: { source: string; portal?: PortalName },
  ): Promise<Report> {
    const source = (await Sources.of(tables)).named(order.source);
    const records = recordsAsPublished(tables, source, signal);
    return makeReport({ tables, source, records }, order.portal);
  },

  async preview(
    { store: { tables }, signal }: WriteContext,
    order: { source: string; path: string },
  ): Promise<void> {
    const draft = (await Sources.of(tables)).named(order.source);
    await writePreviewStore(tables, draft, order.path, signal);
  },
};

export type LongRead = keyof typeof LONG_READS;

export const isLongRead = (name: string): name is LongRead => name in LONG_READS;
