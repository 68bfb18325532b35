import { inMiB, XML_LIMITS, XmlError } from './limits.js';

export interface Prolog {
  /** Where the root element starts. */
  length: number;
  /** The DOCTYPE's general entities. An external one is undefined, and is never fetched. */
  entities: Map<string, string | undefined>;
  /** Something stood before the root that does not belong there. */
  debris: boolean;
}

const DECLARATION = /<\?xml\s/i;
/** Enough for the declaration, even after debris such as a PHP warning. */
export const DECLARATION_WINDOW = 2048;
const ROOT_START = /<[\p{L}_]/uy;
const ENTITY = /<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)')?/y;

/** Just past `closer`, or undefined when the text ends first. */
function past(text: string, closer: string, from: number): number | undefined {
  const at = text.indexOf(closer, from);
  return at < 0 ? undefined : at + closer.length;
}

function pastCommentOrInstruction(text: string, at: number): number | undefined {
  if (text.startsWith('<!--', at)) return past(text, '-->', at + 4);
  return text.startsWith('<?', at) ? past(text, '?>', at + 2) : at + 1;
}

function pastDoctype(
  text: string,
  start: number,
  entities: Prolog['entities'],
): number | undefined {
  let inSubset = false;
  for (let at: number | undefined = start + 2; at !== undefined && at < text.length;) {
    const character = text.charAt(at);
    if (character === '>' && !inSubset) return at + 1;
    if (character === '[' || character === ']') inSubset = character === '[';
    ENTITY.lastIndex = at;
    const [, name, doubleQuoted, singleQuoted] = (character === '<' && ENTITY.exec(text)) || [];
    // The first declaration binds (XML §4.2).
    if (name && !entities.has(name)) entities.set(name, doubleQuoted ?? singleQuoted);
    const quoted = character === '"' || character === "'";
    at = quoted ? past(text, character, at + 1) : pastCommentOrInstruction(text, at);
  }
  return undefined;
}

/**
 * Where the document starts. What stands before its declaration is debris, markup included, such as
 * PHP's `<b>Warning</b>`. But a declaration that follows real XML is only quoted in it.
 */
export function documentStart(text: string): number {
  const declaration = Math.max(text.slice(0, DECLARATION_WINDOW).search(DECLARATION), 0);
  return /xmlns|<!\[CDATA\[|<!--/.test(text.slice(0, declaration)) ? 0 : declaration;
}

function scan(text: string): Prolog | undefined {
  const entities: Prolog['entities'] = new Map();
  const start = documentStart(text);
  let debris = text.slice(0, start).trim() !== '';
  for (let at: number | undefined = start; at !== undefined && at < text.length;) {
    ROOT_START.lastIndex = at;
    if (ROOT_START.test(text)) return { length: at, entities, debris };
    debris ||= /[^\s<]/.test(text.charAt(at));
    const isDoctype: boolean = text.slice(at, at + 9).toUpperCase() === '<!DOCTYPE';
    at = isDoctype ? pastDoctype(text, at, entities) : pastCommentOrInstruction(text, at);
  }
  return undefined;
}

/** Reads up to the root element. Undefined asks for more text. */
export function readProlog(text: string, isWhole: boolean): Prolog | undefined {
  if (!isWhole && text.length < DECLARATION_WINDOW) return undefined;
  const prolog = scan(text);
  if ((prolog?.length ?? text.length) > XML_LIMITS.prologSize) {
    const limit = inMiB(XML_LIMITS.prologSize);
    throw new XmlError(`it is not XML, or no root element starts within the limit of ${limit}`);
  }
  if (prolog || !isWhole) return prolog;
  if (text.trim() === '') throw new XmlError('it is empty');
  const start = JSON.stringify(text.trim().slice(0, 40));
  throw new XmlError(`it is not XML: it has no root element, and starts with ${start}`);
}
