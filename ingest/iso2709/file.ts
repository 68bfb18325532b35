import { otherFormatOf } from '../../formats/marc/other-formats.js';
import { marcReader } from '../../formats/marc/read.js';
import { recordOf } from '../../formats/marc/record.js';
import { originalFor } from '../../formats/original.js';
import { currentTime, formatTime } from '../../model/time.js';
import type { Chunks } from '../../text/peek.js';
import { parseXml } from '../../xml/reader.js';
import type { Notes } from '../run/notes.js';
import type { Received } from '../run/received.js';
import type { DocumentOrigin } from '../xml/document.js';
import { toMarcXml } from './marcxml.js';
import { split, type Piece } from './split.js';
import { FIELD_END, SUBFIELD_START } from './structure.js';

/** It has no part of a record's structure, and does not start as a leader does. */
const isOutsideRecords = ({ bytes }: Piece): boolean =>
  !bytes.includes(FIELD_END) && !bytes.includes(SUBFIELD_START) && !/^\d/.test(bytes);

/** One file of ISO 2709, cut into records. It answers as an XML `Document` does. */
export class Iso2709File {
  /** Records found, good or not. */
  records = 0;
  /** Why the file is not whole, if it ended too soon. */
  truncated: string | undefined;
  private readonly readAt = formatTime(currentTime());

  constructor(
    private readonly origin: DocumentOrigin,
    private readonly notes: Notes,
  ) {}

  /** Each step must be used up before the next is asked for. */
  async *read(chunks: Chunks): AsyncGenerator<Iterable<Received>> {
    for await (const pieces of split(chunks)) yield this.recordsIn(pieces);
  }

  whyEmpty(): string {
    return 'it holds no ISO 2709 records';
  }

  private *recordsIn(pieces: Piece[]): Generator<Received> {
    for (const piece of pieces) {
      if (!isOutsideRecords(piece)) yield this.receive(piece);
      else if (piece.bytes.trim() !== '') {
        const place = `${this.origin.name}, byte ${piece.offset}`;
        this.notes.warn('text outside any record was ignored', place);
      }
    }
  }

  private receive({ bytes, offset, isCutShort }: Piece): Received {
    const { name, baseUrl, encoding } = this.origin;
    const position = `record ${++this.records} at byte ${offset}`;
    const delivery = { place: `${name}, ${position}`, baseUrl, harvestDate: this.readAt };
    if (isCutShort) this.truncated = `it ends inside ${position}`;
    const { xml, damage, identifier, warning } = toMarcXml(bytes, encoding);
    // UNIMARC has other character sets, so its name says more than the damage does.
    if (damage === undefined || otherFormatOf(recordOf(parseXml(xml))) === 'UNIMARC') {
      if (warning) this.notes.warn(warning, delivery.place);
      return { type: 'original', delivery, original: originalFor(marcReader.name, xml) };
    }
    const fault = { cause: 'ill-formed', message: `the record is damaged: ${damage}` } as const;
    return { type: 'unreadable', delivery, identifier, fault, raw: xml };
  }
}
