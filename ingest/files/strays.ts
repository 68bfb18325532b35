import { anyXmlReader } from '../../formats/any-xml/index.js';
import { FIRST_READERS } from '../../formats/embedded.js';
import { XML } from '../../formats/original.js';
import type { FromFile } from '../run/received.js';

/**
 * A folder of Dublin Core, DataCite, DDI, LIDO or EAD may hold a stray `catalogue.mrc` or
 * `item.mods`. The first release passed over those, and the same import must not publish them now.
 */
export class Strays {
  private hasFirstFormats = false;
  private hasOthers = false;

  /** Whether a file that starts with this record, and is not named as XML, may be a stray one. */
  static mayStartWith(first: FromFile): boolean {
    if (first.type !== 'original' || first.delivery.header) return false;
    const { mediaType, reader } = first.original;
    return mediaType === XML && reader !== anyXmlReader.name && !FIRST_READERS.includes(reader);
  }

  /** Takes note of a record of a file that is surely meant. */
  note(received: FromFile): void {
    if (received.type === 'unreadable') return;
    if (received.type === 'deleted' || FIRST_READERS.includes(received.original.reader)) {
      this.hasFirstFormats = true;
    } else this.hasOthers = true;
  }

  /** Ask once all other files have been read. */
  get arePassedOver(): boolean {
    return this.hasFirstFormats && !this.hasOthers;
  }
}
