import { otherFormatOf } from '../../formats/marc/other-formats.js';
import { recordOf } from '../../formats/marc/record.js';
import { publicUrl } from '../../model/public-url.js';
import { parseXml } from '../../xml/reader.js';
import type { FileKind, InputStart } from '../files/kind.js';
import { Iso2709File } from './file.js';
import { toMarcXml } from './marcxml.js';
import { RECORD_START } from './split.js';
import { FIELD_END, RECORD_END } from './structure.js';

const NAMED_AS_MARC = /\.(?:mrc|marc|marc21)(?:\.gz)?$/i;
const LEADER = /^(?:\xEF\xBB\xBF)?[\r\n]*[\d ]{5}[a-z ][a-z][ -~]{3}22\d{5}/;

/** Told by a leader at the start. If the first record is damaged, by a later one or by the name. */
export function isIso2709({ name, head }: Pick<InputStart, 'name' | 'head'>): boolean {
  const start = head.toString('latin1');
  if (LEADER.test(start)) return true;
  // Some XML has such a record as the text of an element.
  if (/^(?:\xEF\xBB\xBF)?\s*</.test(start)) return false;
  const isNamed = NAMED_AS_MARC.test(name);
  // A failed copy. To pass over it would let a full import delete its records.
  if (isNamed && !/[^\0]/.test(start)) return true;
  // A tar or a zip may hold such records too, and has zeros in its header.
  if (start.slice(0, 512).includes('\0') || !start.includes(FIELD_END)) return false;
  return RECORD_START.test(start) || (isNamed && start.includes(RECORD_END));
}

function startsWithUnimarc(head: Buffer): boolean {
  const [first = ''] = head.toString('latin1').split(RECORD_END, 1);
  return otherFormatOf(recordOf(parseXml(toMarcXml(first + RECORD_END).xml))) === 'UNIMARC';
}

/** MARC's exchange format. */
export const iso2709: FileKind = {
  matches: isIso2709,
  async *read({ name, incidental, head, chunks }, { writer, tally }) {
    if (incidental && startsWithUnimarc(head)) {
      const problem = 'it is UNIMARC, a format that is not read';
      tally.notes.warn(problem, name);
      return { records: 0, problem, holdsNone: true };
    }
    const { url, encoding } = writer.settings;
    const file = new Iso2709File({ name, baseUrl: publicUrl(url), encoding }, tally.notes);
    yield* file.read(chunks);
    const { records, truncated } = file;
    return { records, truncated, problem: records === 0 ? file.whyEmpty() : undefined };
  },
};
