// Whether a file is a table or JSON. Neither has a signature, so its name and the source's settings decide.
import { selectorsOf, type SourceSettings } from '../../model/source.js';
import type { InputStart } from './kind.js';

/** In lower case, and without `.gz`. Empty if the name has none. */
export const extensionOf = (name: string): string =>
  /\.(\w+)$/.exec(name.replace(/\.gz$/i, ''))?.[1]?.toLowerCase() ?? '';

/** Good enough to tell the first characters in any encoding, the wide ones included. */
export const startOf = (head: Buffer): string =>
  head
    .toString('latin1', 0, 512)
    .replaceAll('\0', '')
    .replace(/^(?:\xEF\xBB\xBF|\xFF\xFE|\xFE\xFF)/, '')
    .trimStart();

/** What the source's `id` and `fields` are written for, if it has any. */
export function mappedFormat(settings: SourceSettings): 'table' | 'json' | undefined {
  const selectors = selectorsOf(settings);
  if (selectors.length === 0 || settings.namespaces) return undefined;
  const { records } = settings;
  if ([records ?? '', ...selectors].some((selector) => /^\$(?:$|[.[])/.test(selector)))
    return 'json';
  return records === undefined ? 'table' : undefined;
}

/** A file in a folder counts only if the source has a mapping for it, and no XML came with it. */
export function mayBe(
  format: 'table' | 'json',
  { incidental, isBesideXml }: InputStart,
  settings: SourceSettings,
): boolean {
  return !incidental || (!isBesideXml && mappedFormat(settings) === format);
}
