import { readProvenance } from '../../formats/provenance.js';
import { publicUrl } from '../../model/public-url.js';
import { normaliseTime } from '../../model/time.js';
import { escapeText } from '../../xml/escape.js';
import { attribute, first, select, text, type XmlElement } from '../../xml/tree.js';
import type { RecordHeader } from '../run/received.js';

export const OAI_NAMESPACE = 'http://www.openarchives.org/OAI/2.0/';

export interface ProtocolError {
  code: string;
  message: string;
}

export function describeError({ code, message }: ProtocolError): string {
  return `the OAI-PMH error ${code}${message && ` (${message.slice(0, 300)})`}`;
}

/** What an OAI-PMH response says around its records. */
export class Envelope {
  responseDate: string | undefined;
  /** The text of `request`, without the arguments that some servers leave on it. */
  baseUrl: string | undefined;
  /** The element that answers, such as `ListRecords` or `Identify`. */
  verb: string | undefined;
  readonly errors: ProtocolError[] = [];
  /** Trimmed; undefined when it is absent or empty. */
  token: string | undefined;
  completeListSize: number | undefined;

  read(element: XmlElement): void {
    const value = text(element);
    if (element.local === 'responseDate') this.responseDate = value && normaliseTime(value);
    else if (element.local === 'request') this.baseUrl = baseUrlIn(value);
    else if (element.local === 'error') {
      this.errors.push({ code: attribute(element, 'code') ?? '', message: value ?? '' });
    } else if (element.local === 'resumptionToken') {
      // Opaque, so only trimmed: white space inside it may matter to the partner.
      this.token =
        element.children
          .filter((node) => typeof node === 'string')
          .join('')
          .trim() || undefined;
      const size = attribute(element, 'completeListSize');
      if (size && /^\d+$/.test(size)) this.completeListSize = Number(size);
    } else if (/^(?:Identify|ListMetadataFormats)$/.test(element.local)) this.verb = element.local;
  }
}

function baseUrlIn(request: string | undefined): string | undefined {
  return publicUrl(request?.replace(/\?(?:(?:.*&)?verb=.*)?$/, '')) || undefined;
}

/** Undefined for a `record` that is only somebody's wrapper. */
export function headerOf(record: XmlElement): RecordHeader | undefined {
  const header = first(record, 'header');
  if (!header && record.namespace !== OAI_NAMESPACE) return undefined;
  const setSpecs = header ? select(header, 'setSpec').flatMap((each) => text(each) ?? []) : [];
  return {
    identifier: text(first(header, 'identifier')),
    datestamp: normaliseTime(text(first(header, 'datestamp')) ?? ''),
    setSpecs: header && setSpecs,
    deleted: [header, record].some((each) => /^deleted$/i.test(attribute(each, 'status') ?? '')),
    upstream: readProvenance(first(record, 'about/provenance')),
  };
}

/** Metadata as the least `record` that is read again with this identifier. */
export function underHeader(identifier: string, metadata: string): string {
  return `<record><header><identifier>${escapeText(identifier)}</identifier></header><metadata>${metadata}</metadata></record>`;
}
