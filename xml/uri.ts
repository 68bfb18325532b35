const PLAIN =
  /^[a-z][a-z\d+.-]*:(?:\/\/[\w.-]+(?::\d+)?(?=\/|$)|(?!\/\/))[\w.~:/@!$&'()*+,;=?-]*$/i;
const PARTS = /^([a-z][a-z\d+.-]*:)?(?:\/\/([^/?#]*))?([^#]*)(?:#(.*))?$/is;
const AUTHORITY = /^(?:[^@[\]]*@)?(?:[^@:[\]]*|\[[\da-f:.]+\])(?::\d{1,9})?$/i;

const percent = (character: string): string =>
  `%${character.charCodeAt(0).toString(16).toUpperCase()}`;

/**
 * A value that `xs:anyURI` accepts. A valid one comes back unchanged; in others, only what breaks
 * the syntax is percent-encoded. Spaces and non-ASCII letters are valid there.
 */
export function uriReference(value: string): string {
  if (PLAIN.test(value)) return value;
  const escaped = value.replace(/%(?![\da-f]{2})/gi, percent);
  const [, scheme = '', authority, rest = '', fragment] = PARTS.exec(escaped) ?? [];
  let path = rest.replace(/[[\]]/g, percent);
  // With no scheme, a colon in the first segment would be taken to end one.
  if (!scheme && authority === undefined) {
    path = path.replace(/^[^/?]*/, (segment) => segment.replace(/:/g, percent));
  }
  const host =
    authority && !AUTHORITY.test(authority) ? authority.replace(/[@:[\]]/g, percent) : authority;
  const hash = fragment === undefined ? '' : `#${fragment.replace(/[#[\]]/g, percent)}`;
  return `${scheme}${host === undefined ? '' : `//${host}`}${path}${hash}`;
}
