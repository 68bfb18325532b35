import type { Ingestion } from '../run/ingestion.js';
import type { Received, ReceivedOriginal } from '../run/received.js';
import type { ListPosition } from './cursor.js';

/** The prefix, and our reader, of the poorest format. Every repository must offer it (§3.4). */
const DUBLIN_CORE = 'oai_dc';

/**
 * Keeps a record in another format from replacing the stored one. A partner that forgets the
 * prefix behind a token goes on in its default format, which is mostly Dublin Core.
 */
export class FormatCheck {
  /** Dublin Core under another prefix is in doubt even when the list begins with it. */
  private readonly doubtsDublinCore: boolean;

  constructor(
    private readonly ingestion: Ingestion,
    private readonly list: ListPosition,
    prefix: string,
  ) {
    this.doubtsDublinCore = prefix !== DUBLIN_CORE && !ingestion.terms.acceptDeletions;
  }

  /** Hands records to the run. Those that must not replace the stored one go to the quarantine. */
  async receive(records: Iterable<Received>): Promise<void> {
    for (const received of records) {
      const isInDoubt = received.type === 'original' && this.doubts(received);
      await this.ingestion.receive([isInDoubt ? await this.checked(received) : received]);
    }
  }

  private doubts({ original: { reader }, delivery }: ReceivedOriginal): boolean {
    const format = (this.list.format ??= reader);
    if (reader === format) return reader === DUBLIN_CORE && this.doubtsDublinCore;
    this.list.formatChange ??= `${delivery.place}: the list changed its format from ${format} to ${reader}`;
    return true;
  }

  private async checked(received: ReceivedOriginal): Promise<ReceivedOriginal> {
    const { reader, header } = received.original;
    const stored = await this.storedFormat(header?.identifier);
    if (stored === undefined || stored === reader || stored === DUBLIN_CORE) return received;
    this.list.formatChange ??= `the list's format is ${reader}, but stored records are in ${stored}. To replace them, run again with --accept-deletions`;
    const message = `the record came in the format ${reader}, so the stored one in ${stored} was kept`;
    return { ...received, fault: { cause: 'changed-format', message } };
  }

  /** A copy from a DocStore does not count: it is meant to give way to any source. */
  private async storedFormat(identifier: string | undefined): Promise<string | undefined> {
    const { store, source } = this.ingestion.writer;
    if (!store || !source || identifier === undefined) return undefined;
    const query = { sourceId: source.id, identifiers: [identifier], live: true } as const;
    const [holding] = await store.tables.holdings(query);
    return holding?.isCopy ? undefined : holding?.reader;
  }
}
