import type { Text } from '../model/description.js';
import { memoize } from '../model/memoize.js';
import { escapeText } from '../xml/escape.js';
import { attributeList, languageTag } from '../xml/write.js';

const languageAttribute = memoize((tag) => attributeList({ 'xml:lang': languageTag(tag) }));

/** An element for a text with its language, or nothing when there is no text. */
export function tagged(name: string, { value = '', language }: Partial<Text>): string {
  const text = escapeText(value);
  const attribute = language === undefined ? '' : languageAttribute(language);
  return text === '' ? '' : `<${name}${attribute}>${text}</${name}>`;
}
