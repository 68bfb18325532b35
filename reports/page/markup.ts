/** HTML that is safe to write as it is. Only `markup` makes one. */
export interface Markup {
  readonly html: string;
}

type Part = Markup | string | number | false | undefined | readonly Part[];

/** Control characters go too, since the page may be written to a terminal. */
const escaped = (text: string): string =>
  text
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');

function written(part: Part): string {
  if (part === false || part === undefined) return '';
  if (typeof part !== 'object') return escaped(String(part));
  return 'html' in part ? part.html : part.map(written).join('');
}

/** A template in which every text is escaped, so that a partner's words can never become markup. */
export function markup(literals: TemplateStringsArray, ...parts: Part[]): Markup {
  return { html: literals.map((literal, at) => literal + written(parts[at])).join('') };
}
