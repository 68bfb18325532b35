/* eslint-disable no-control-regex -- these are the characters that XML 1.0 forbids */
const FORBIDDEN = /[\x00-\x08\x0B\x0C\x0E-\x1F\uFFFE\uFFFF]|\p{Surrogate}/gu;
const NEEDS_CARE = /[\x00-\x1F&<>"\uD800-\uDFFF\uFFFE\uFFFF]/;
/* eslint-enable no-control-regex */

const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\t': '&#9;',
  '\n': '&#10;',
  '\r': '&#13;',
};

const escapeOne = (character: string): string => ESCAPES[character] ?? character;

export function removeForbidden(value: string): string {
  return value.replace(FORBIDDEN, '');
}

export function escapeText(value: string): string {
  return NEEDS_CARE.test(value) ? removeForbidden(value).replace(/[&<>\r]/g, escapeOne) : value;
}

export function escapeAttribute(value: string): string {
  if (!NEEDS_CARE.test(value)) return value;
  return removeForbidden(value).replace(/[&<>"\t\n\r]/g, escapeOne);
}
