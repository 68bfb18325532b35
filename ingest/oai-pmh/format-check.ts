import type { Ingestion } from '../run/ingestion.js';
import type { Received, ReceivedOriginal } from '../run/received.js';
import type { ListPosition } from './position.js';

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

  private doubts({ original: { reader } }: ReceivedOriginal): boolean {
    return reader !== (this.list.format ??= reader) || this.mayBeDefault(reader);
  }

  private mayBeDefault(reader: string): boolean {
    return reader === DUBLIN_CORE && this.doubtsDublinCore;
  }

  private async checked(received: ReceivedOriginal): Promise<ReceivedOriginal> {
    const { list } = this;
    const { reader, header } = received.original;
    const stored = await this.storedFormat(header?.identifier);
    // Some partners always mix formats. A record that comes as it did before shows no change.
    if (stored === reader && !this.mayBeDefault(reader)) return received;
    if (reader !== list.format) {
      const remedy =
        stored === reader
          ? '. If the partner means to mix them, run again with --accept-deletions'
          : '';
      list.formatChange ??= `${received.delivery.place}: the list changed its format from ${list.format ?? reader} to ${reader}${remedy}`;
    }
    if (stored === undefined || stored === reader || stored === DUBLIN_CORE) return received;
    list.formatChange ??= `the list's format is ${reader}, but stored records are in ${stored}. To replace them, run again with --accept-deletions`;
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
