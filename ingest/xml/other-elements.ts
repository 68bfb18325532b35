import { suggestion } from '../../model/nearest.js';
import { placeOfSelector, type SourceSettings } from '../../model/source.js';
import type { XmlElement } from '../../xml/tree.js';
import { foreignFormat, nameOfElement, READABLE } from './foreign.js';
import { isOaiRecord } from './layout.js';

const MOST_NAMES = 100;

/** The elements of a document that are no records. They tell an operator why some are missing. */
export class OtherElements {
  /** A warning about the first that looks like a record, and holds none that we read. */
  unreadRecord: { message: string; line: number } | undefined;
  private readonly names = new Set<string>();
  private foreign: string | undefined;

  note(element: XmlElement): void {
    if (this.names.size < MOST_NAMES) this.names.add(element.local);
    const format = foreignFormat(element);
    this.foreign ??= format;
    // The others, such as METS and RDF, may be wrappers around what we read.
    if (!(format && /MARC|MAB|PICA/.test(format)) && !isOaiRecord(element)) return;
    const what = format ?? 'a <record> of another kind';
    this.unreadRecord ??= {
      message: `${what} among the records was passed over; ${READABLE}`,
      line: element.line,
    };
  }

  /** For a document that is no OAI-PMH response. `damage` is the first that it has, if any. */
  whyNoRecords(
    root: XmlElement | undefined,
    damage: string | undefined,
    settings: SourceSettings = {},
  ): string {
    const { foreign, names } = this;
    const named = root ? `the root element is ${nameOfElement(root)}` : 'there is no root element';
    if (settings.records !== undefined && root && !damage) {
      const place = placeOfSelector(settings, settings.records);
      return `${place}no element is named "${settings.records}".${suggestion(settings.records, [...names])}`;
    }
    if (foreign) return `it is ${foreign}, a format that is not read (${named}); ${READABLE}`;
    if (damage) return `it is not well-formed XML (${damage}), and no records were found; ${named}`;
    return `no records were found: ${named}; ${READABLE}. For other XML, give the source records, id and fields`;
  }
}
