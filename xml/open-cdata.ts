import { Damage } from './damage.js';
import { countLines } from './salvage.js';

const START = '<![CDATA[';

/**
 * A CDATA section that is never closed swallows the records after it. This looks for one in the text
 * since a record's last tag, which ended on `line`. Before the input has ended, only a later record
 * that opens a section of its own shows that this one is not just long.
 */
export function openCdataIn(
  text: string,
  line: number,
  recordName: string,
  hasEnded: boolean,
): Damage | undefined {
  const start = text.indexOf(START, text.lastIndexOf(']]>') + 1);
  if (start < 0 || text.lastIndexOf('<!--', start) > text.lastIndexOf('-->', start))
    return undefined;
  const nextRecord = text.indexOf(`<${recordName}`, start);
  if (!hasEnded && (nextRecord < 0 || !text.includes(START, nextRecord))) return undefined;
  const place = { line: line + countLines(text.slice(0, start)), column: 1 };
  return new Damage('a CDATA section is not closed', 'ill-formed', place);
}
