import type { Fault } from '../../model/quarantine.js';
import { escapeText } from '../../xml/escape.js';

/** Where a statement was expected, from the narrowest scope outwards. */
const RIGHTS_ELEMENTS = ['rightsResource', 'linkResource', 'recordRights', 'rights', 'dao'];

function offsetOf({ cause, message }: Fault, raw: string): number {
  const startTag = (name: string): number =>
    raw.search(new RegExp(`<(?:[\\w.-]+:)?${name}[\\s/>]`));
  if (cause === 'unsupported-format' || cause === 'changed-format') return startTag('metadata');
  if (cause !== 'rights') return -1;
  const quoted = /found "(.+)"$/s.exec(message)?.[1];
  const offsets = [
    ...(quoted === undefined ? [] : [raw.indexOf(escapeText(quoted)), raw.indexOf(quoted)]),
    ...RIGHTS_ELEMENTS.map(startTag),
  ];
  return offsets.find((offset) => offset >= 0) ?? -1;
}

/** The gate judges what a record says, not where. This finds the place in its text, if it has one. */
export function locate(fault: Fault, raw: string): Fault {
  const offset = fault.line === undefined ? offsetOf(fault, raw) : -1;
  if (offset < 0) return fault;
  const lines = raw.slice(0, offset).split('\n');
  return { ...fault, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}
