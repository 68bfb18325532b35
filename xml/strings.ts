/**
 * For text that is kept long, since a slice of the input would keep its whole chunk in memory. V8
 * copies a joined string before it slices it.
 */
export function copyOf(text: string): string {
  return ` ${text}`.slice(1);
}

/**
 * V8 has one copy of each property name, and compares two such strings without reading them. The
 * readers compare every element's name with many others.
 */
export function interned(text: string): string {
  return Object.keys({ [text]: true })[0] ?? text;
}
