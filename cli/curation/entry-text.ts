import type { EntryView } from '../../curation/quarantine/entries.js';
import type { Fault } from '../../model/quarantine.js';
import { printable } from '../print.js';

/** A long record is shown this many lines to either side of each fault, and of its start. */
const CONTEXT = 100;
/** A long line, such as a whole record on one, is shown this far to either side of the fault. */
const REACH = 120;

const shown = (text: string): string => printable(text.replaceAll('\t', '  '));

function markedLine(number: number, text: string, faults: Fault[]): string[] {
  const gutter = `${faults.length > 0 ? '>' : ' '}${String(number).padStart(5)} | `;
  const at = (faults[0]?.column ?? 1) - 1;
  const start = Math.max(at - REACH, 0);
  const end = start + 2 * REACH;
  const before = (column: number): string =>
    `${start > 0 ? '…' : ''}${shown(text.slice(start, Math.min(column, end)))}`;
  return [
    `${gutter}${before(end)}${text.length > end ? '…' : ''}`,
    ...faults.map(({ column = 1, message }) => {
      return `       | ${' '.repeat(before(column - 1).length)}^ ${message}`;
    }),
  ];
}

/** The raw record with numbered lines, and a mark under each fault that has a place. */
function marked({ raw, faults }: EntryView): string[] {
  const lines = raw.split(/\r?\n/);
  const lineOf = ({ line }: Fault): number => Math.min(line ?? NaN, lines.length);
  const centres = [1, ...faults.map(lineOf)];
  const isNear = (number: number): boolean =>
    centres.some((centre) => Math.abs(number - centre) <= CONTEXT);
  return lines.flatMap((text, index) => {
    const here = faults.filter((fault) => lineOf(fault) === index + 1);
    if (isNear(index + 1)) return markedLine(index + 1, text, here);
    return isNear(index) ? ['     … | (--raw prints all of it)'] : [];
  });
}

export function entryText(entry: EntryView): string[] {
  const run = entry.runId === undefined ? '' : `, in run ${entry.runId}`;
  return [
    `Entry       ${entry.id} (${entry.status})`,
    `Revision    ${entry.revision}`,
    `Source      ${entry.source}`,
    `Identifier  ${entry.identifier ?? '(none could be read)'}`,
    ...(entry.title === undefined ? [] : [`Title       ${entry.title}`]),
    `From        ${entry.place}`,
    `Seen        first ${entry.firstSeenAt}, last ${entry.lastSeenAt}${run}`,
    ...entry.faults.map(({ cause, message }) => `Fault       ${cause}: ${message}`),
    '',
    ...marked(entry),
    ...(entry.rawIsCut ? ['(Only a part of the record was kept.)'] : []),
  ];
}

/** For a file to correct: line ends and tabs stay, and other controls become character references. */
export function rawText({ raw }: EntryView): string {
  const text = raw.replaceAll('\r\n', '\n');
  return `${text.replace(/[^\P{Cc}\t\n]/gu, (control) => `&#${control.charCodeAt(0)};`)}\n`;
}
