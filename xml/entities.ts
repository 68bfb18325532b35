import { decodeHTMLStrict } from 'entities/decode';
import { escapeText, removeForbidden } from './escape.js';
import { inMiB, XML_LIMITS, XmlError } from './limits.js';
import type { Prolog } from './prolog.js';
import { GUESS_WARNING, GUESSED } from './stray-bytes.js';

/** An ampersand, with the reference that it starts if it starts one. */
export const AMPERSAND = String.raw`&(?!(?:amp|lt|gt|quot|apos);)(?:(#\d{1,8}|#[xX][\da-fA-F]{1,8}|[\w.:-]{1,64});)?`;

function characterOf(reference: string): string {
  const code = Number(reference.slice(1).replace(/^x/i, '0x'));
  return code > 0x10ffff ? '' : removeForbidden(String.fromCodePoint(code));
}

/** Turns every reference into markup that stands without the DOCTYPE, within the limits. */
export class Entities {
  private readonly expanded = new Map<string, string>();
  private total = 0;

  constructor(private readonly declared: Prolog['entities']) {}

  get areDeclared(): boolean {
    return this.declared.size > 0;
  }

  /** `name` is undefined for a bare ampersand. `inputSize` is how much has been read so far. */
  replace(name: string | undefined, inputSize: number, warn: (message: string) => void): string {
    const markup = this.resolve(name, 0, warn);
    // A character reference expands to nothing more, and may be met twice (see `Repairer.retake`).
    if (!name?.startsWith('#')) this.total += markup.length;
    const { expansionSize, expansionRatio } = XML_LIMITS;
    if (this.total <= expansionSize + expansionRatio * inputSize) return markup;
    throw new XmlError(
      `entity expansion passed the limit of ${inMiB(expansionSize)} plus ${expansionRatio} times the input`,
    );
  }

  private resolve(name: string | undefined, depth: number, warn: (text: string) => void): string {
    if (name === undefined) {
      warn('a bare & was read as text');
      return '&amp;';
    }
    if (name.startsWith('#')) {
      if (characterOf(name) !== '') return `&${name.replace('X', 'x')};`;
      warn('a character that XML forbids was removed');
      return '';
    }
    if (this.declared.has(name)) return this.expand(name, depth, warn);
    // EAD and DDI take these from a DTD that we never fetch; HTML has the same names.
    const character = decodeHTMLStrict(`&${name};`);
    warn(
      character === `&${name};`
        ? 'an undeclared entity was read as text'
        : 'an undeclared entity was read as in HTML',
    );
    return escapeText(character).replaceAll('"', '&quot;');
  }

  private expand(name: string, depth: number, warn: (message: string) => void): string {
    const value = this.declared.get(name);
    if (value === undefined) {
      warn('an external entity was left out, since nothing is ever fetched');
      return '';
    }
    let markup = this.expanded.get(name);
    if (markup !== undefined) return markup;
    if (depth >= XML_LIMITS.entityDepth) {
      const limit = String(XML_LIMITS.entityDepth);
      throw new XmlError(`entity expansion of &${name}; passed the limit of ${limit} levels`);
    }
    if (value.includes(GUESSED)) warn(GUESS_WARNING);
    let size = value.length;
    // Plain text may be used inside an attribute value. Line ends would shift the line numbers.
    const quoted = value.includes('<')
      ? value
      : value.replace(/"/g, '&quot;').replace(/'/g, '&apos;');
    markup = quoted
      .replaceAll(GUESSED, '')
      .replace(/\r\n?|\n/g, ' ')
      .replace(new RegExp(AMPERSAND, 'g'), (_reference, inner: string | undefined) => {
        const replacement = this.resolve(inner, depth + 1, warn);
        size += replacement.length;
        if (size <= XML_LIMITS.entitySize) return replacement;
        const limit = inMiB(XML_LIMITS.entitySize);
        throw new XmlError(`entity expansion of &${name}; passed the limit of ${limit}`);
      });
    this.expanded.set(name, markup);
    return markup;
  }
}
