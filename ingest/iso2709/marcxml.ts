import { isUtf8 } from 'node:buffer';
import { MARCXML } from '../../formats/marc/record.js';
import { decode } from '../../text/decode.js';
import { decodeMarc8 } from '../../text/marc8.js';
import { isDamagedUtf8 } from '../../text/utf8.js';
import { escapeText } from '../../xml/escape.js';
import { collapse } from '../../xml/tree.js';
import { element, leaf } from '../../xml/write.js';
import {
  fieldsOf,
  LEADER_SIZE,
  salvageFields,
  SUBFIELD_START,
  type RawField,
} from './structure.js';

/** An ISO 2709 record as MARCXML, in which it is read, stored and corrected. */
export interface Converted {
  xml: string;
  /** What is wrong with it. The XML then has what could be read, and all its bytes in a comment. */
  damage?: string;
  /** Of a damaged record, where the damage has spared it. */
  identifier?: string;
  warning?: string;
}

interface Coding {
  decode(bytes: string): string;
  damage?: string;
  warning?: string;
}

const bufferOf = (bytes: string): Buffer => Buffer.from(bytes, 'latin1');
const isAscii = (bytes: string): boolean => !/[\x80-\xFF]/.test(bytes);

const decoderFor =
  (encoding: string) =>
  (bytes: string): string =>
    isAscii(bytes) ? bytes : decode(bufferOf(bytes), encoding);
const decodeUtf8 = decoderFor('utf-8');

/** By the source's `encoding`, or else by position 09 of the leader. */
function codingOf(bytes: string, encoding: string | undefined): Coding {
  if (encoding !== undefined) return { decode: decoderFor(encoding) };
  const buffer = bufferOf(bytes);
  if (bytes[9] === 'a') {
    if (isUtf8(buffer)) return { decode: decodeUtf8 };
    const damage = 'its leader says UTF-8, but it has bytes that are not';
    return { decode: isDamagedUtf8(buffer) ? decodeUtf8 : decodeMarc8, damage };
  }
  // An accent of MARC-8 stands before a plain letter, which UTF-8 never allows.
  if (isAscii(bytes) || !isUtf8(buffer) || bytes.includes('\x1B')) return { decode: decodeMarc8 };
  return { decode: decodeUtf8, warning: 'the leader says MARC-8, but the record is in UTF-8' };
}

function fieldXml({ tag, content }: RawField, coding: Coding): string {
  const [head = '', ...subfields] = content.split(SUBFIELD_START);
  if (subfields.length === 0)
    return element('controlfield', escapeText(coding.decode(head)), { tag });
  // Text that has lost its subfield code is kept, under none.
  let markup = leaf('subfield', coding.decode(head.slice(2)), { code: '' });
  for (const subfield of subfields) {
    markup += leaf('subfield', coding.decode(subfield.slice(1)), { code: subfield.charAt(0) });
  }
  return element('datafield', markup, { tag, ind1: head[0] ?? ' ', ind2: head[1] ?? ' ' });
}

function recordXml(bytes: string, lines: string[]): string {
  const leader = leaf('leader', bytes.slice(0, LEADER_SIZE).replace(/[^ -~]/g, ' '));
  return element('record', `\n${[leader, ...lines].join('\n')}\n`, { xmlns: MARCXML });
}

/** Some exporters count characters where they should count bytes, and are right in all else. */
function countedInCharacters(bytes: string): RawField[] | undefined {
  const fields = isUtf8(bufferOf(bytes)) ? fieldsOf(decodeUtf8(bytes)) : undefined;
  if (typeof fields !== 'object') return undefined;
  return fields.map(({ tag, content }) => ({
    tag,
    content: Buffer.from(content).toString('latin1'),
  }));
}

/** `bytes` has a character for each byte. */
export function toMarcXml(bytes: string, encoding?: string): Converted {
  const coding = codingOf(bytes, encoding);
  let found = fieldsOf(bytes);
  if (typeof found === 'string') found = countedInCharacters(bytes) ?? found;
  const fields = typeof found === 'string' ? salvageFields(bytes) : found;
  const lines = fields.map((field) => fieldXml(field, coding));
  let damage = typeof found === 'string' ? found : coding.damage;
  // In UTF-8 this character is the partner's own.
  const undecoded =
    isUtf8(bufferOf(bytes)) && coding.decode !== decodeMarc8
      ? undefined
      : fields.find((_, index) => lines[index]?.includes('\uFFFD'));
  if (undecoded) damage ??= `field ${undecoded.tag} has bytes that are not ${encoding ?? 'MARC-8'}`;
  if (damage === undefined) return { xml: recordXml(bytes, lines), warning: coding.warning };

  const base64 = bufferOf(bytes)
    .toString('base64')
    .replace(/.{1,76}/g, '$&\n');
  const xml = recordXml(bytes, [...lines, `<!-- The record as it came, in base64:\n${base64}-->`]);
  const number = collapse(fields.find(({ tag }) => tag === '001')?.content ?? '');
  return { xml, damage, identifier: /^[ -~]+$/.test(number) ? number : undefined };
}
