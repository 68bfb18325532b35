/** At most so many code units from the start of a text. It never ends in half a character. */
export const truncate = (text: string, length: number): string =>
  text.slice(0, length).replace(/[\ud800-\udbff]$/, '');

/** A text that is longer is cut, and ends in an ellipsis. */
export const abbreviate = (text: string, length: number): string =>
  text.length > length ? `${truncate(text, length)}…` : text;

/** A regular expression that matches this very text. */
export const escapeRegExp = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
