// A root with many records, such as an rdf:RDF, loses only those that its broken children belong to.
import { randomUUID } from 'node:crypto';
import type { BrokenEvent } from '../../xml/events.js';
import { XML_LIMITS, XmlError } from '../../xml/limits.js';
import { parseXml } from '../../xml/reader.js';
import { countLines } from '../../xml/salvage.js';
import { siblingsIn } from '../../xml/siblings.js';
import { children, type XmlElement } from '../../xml/tree.js';
import { serialize } from '../../xml/write.js';
import type { Payload } from './layout.js';

export interface Divided {
  text: string;
  line: number;
  /** It has a broken child. `readable` is the record without what that said. */
  readable?: string;
}

/** The root's start tag and end tag. */
function tagsOf(root: XmlElement): [start: string, end: string] {
  return [serialize({ ...root, children: [] }).replace(/\/>$/, '>'), `</${root.name}>`];
}

function parsed(text: string): XmlElement | undefined {
  try {
    return parseXml(text);
  } catch (error) {
    if (error instanceof XmlError) return undefined;
    throw error;
  }
}

/** The rest of the root's content, if all of it was kept. A lost part may restrict any record. */
function unreadContent({ cause, text, unreadFrom }: BrokenEvent, end: string): string | undefined {
  const whole = text.trimEnd();
  const isWhole = cause !== 'limit' && text.length < XML_LIMITS.recordSize && whole.endsWith(end);
  return isWhole && unreadFrom !== undefined ? whole.slice(unreadFrom, -end.length) : undefined;
}

/** Whether a broken root only wraps records of other formats, which can then be read without it. */
export function isMereWrapper(event: BrokenEvent, { reader, root, wraps }: Payload): boolean {
  const isKept = root === event.element && !event.isCut;
  return isKept && wraps === true && reader.division?.sign.test(event.text) === false;
}

/** The records of a broken root, or undefined if it must be held back as a whole. */
export function recordsDespiteDamage(
  event: BrokenEvent,
  { reader: { division: rules }, root, division, wraps }: Payload,
): Iterable<Divided> | undefined {
  if (!rules || !division || wraps || root !== event.element) return undefined;
  const [start, end] = tagsOf(root);
  const content = unreadContent(event, end);
  if (content === undefined) return undefined;

  const token = randomUUID();
  const damaged: string[] = [];
  const rest: { text: string; line: number }[] = [];
  // Of a text that was cut, only the line of the damage is known.
  const before = event.text.slice(0, event.unreadFrom);
  let line = event.isCut
    ? event.line
    : event.firstLine + countLines(before + (/^[^<]*/.exec(content)?.[0] ?? ''));
  for (const sibling of siblingsIn(content, rules.childTag)) {
    let text: string | undefined = sibling;
    if (!parsed(start + text + end)) {
      text = rules.standIn(sibling, `${token}:${damaged.push(sibling) - 1}`);
      if (text === undefined || !parsed(start + text + end)) return undefined;
    }
    rest.push({ text, line });
    line += countLines(sibling);
  }
  if (damaged.length === 0) return undefined;
  division.dropUnsureChild();
  for (const each of rest) {
    for (const child of children(parseXml(start + each.text + end))) {
      division.add({ ...child, parent: root, line: each.line });
    }
  }

  const marks = new RegExp(`${token}:(\\d+)`, 'g');
  const isWhole = ({ text }: Divided): boolean => !text.includes(token);
  const hasWhole = (): boolean => {
    for (const record of division.records() ?? []) if (isWhole(record)) return true;
    return false;
  };
  function* records(): Generator<Divided> {
    const unclaimed = new Set(damaged);
    for (const record of division?.records() ?? []) {
      if (isWhole(record)) {
        yield record;
        continue;
      }
      const own = new Set(
        Array.from(record.text.matchAll(marks), ([, at]) => damaged[Number(at)] ?? ''),
      );
      for (const each of own) unclaimed.delete(each);
      const sound = children(parseXml(record.text))
        .map((child) => serialize(child))
        .filter((text) => !text.includes(token));
      yield {
        text: [start, ...own, ...sound, end].join('\n'),
        line: record.line,
        readable: record.text,
      };
    }
    for (const each of unclaimed) {
      yield { text: start + each + end, line: event.line, readable: start + end };
    }
  }
  return hasWhole() ? records() : undefined;
}
