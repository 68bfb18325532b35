import type { Content } from './content.js';
import { distinct } from './lists.js';
import { bareDoi } from './openaire.js';

/** The extensions that show an address to be a file, as the source of a regular expression. */
export const FILE_EXTENSIONS = [
  'pdf docx? odt rtf txt tex ps epub djvu pptx? odp',
  'jpe?g jp2 png gif tiff? bmp webp svg',
  'mp3 wav flac og[gav] m4[av] aac mp4 mov webm avi mkv mpe?g wm[av]',
  'csv tsv tab xlsx? ods xml json dat sav por dta sas7bdat rds rdata mat nc h5 hdf5? parquet',
  'zip gz tgz bz2 xz 7z rar tar',
]
  .join(' ')
  .replaceAll(' ', '|');

/** After the host, at the end of a path segment or of a query's value. */
const FILE = new RegExp(`^[^/]*//[^/?#]+[/?][^#]*\\.(?:${FILE_EXTENSIONS})(?:$|[/?#&;])`, 'i');

export const isFileAddress = (url: string): boolean => FILE.test(url);

const ADDRESS = /(?:https?|ftps?):\/\/[^\s"<>]*[^\s"'<>.,;:)\]]/gi;

/** A whole value may be one address with spaces in its file name. */
function filesIn(value: string): string[] {
  const addresses = value.match(ADDRESS) ?? [];
  const files = addresses.filter((address) => FILE.test(address));
  const isOne = addresses.length === 1 && value.startsWith(addresses[0]);
  return files.length === 0 && isOne && FILE.test(value) ? [value] : files;
}

/**
 * The addresses in Dublin Core or DataCite that lead straight to a file, told by its extension.
 * Neither format marks its media, so these are what an embargo or a media takedown withholds.
 */
export function filesOf(content: Content): string[] {
  if (content.kind !== 'resource' && content.kind !== 'dataset') return [];
  const { links, identifiers, relations, formats } = content.description;
  const values = [
    ...links.map(({ url }) => url),
    // EPrints gives the full text's address in `dc:format`.
    ...[...identifiers, ...relations, ...formats].map(({ value }) => value),
  ];
  // A DOI leads to a landing page, however it ends.
  return distinct(values.flatMap(filesIn)).filter((address) => !bareDoi(address));
}
