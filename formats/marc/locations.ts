// Field 856, Electronic Location and Access.
import type { Description, Medium } from '../../model/description.js';
import { Repeats } from '../../model/expansion.js';
import { bareDoi } from '../../model/openaire.js';
import { isPreviewAddress } from '../../model/values/addresses.js';
import { addRights, isFile, mediumAt } from '../media.js';
import { trimmed } from './punctuation.js';
import { fieldsOf, valuesOf, type Field, type MarcRecord } from './record.js';
import { rightsOfLocation, termsByMaterials } from './rights.js';

const COVER = /^(?:(?:book |front )?cover(?: image| art)?|umschlagbild|titelbild)$/i;
const PREVIEW = /^(?:thumbnail(?: image)?|preview image|vorschaubild|miniature)$/i;
/** Libraries often code these as versions of the resource. */
const ABOUT_IT =
  /contents|description|biograph|sample|review|summary|abstract|inhalts|klappentext/i;

/** `$q` is a media type or, in older records, a format's name. */
const FILE_FORMAT = /^[a-z]+\/|^(?:pdf|epub|jpe?g|png|gif|tiff?|mp[34]|wav)$/i;

/** What a field says of all its addresses. `$x` is a note for staff, and is never read. */
interface Marks {
  format: string;
  isCover: boolean;
  isSmall: boolean;
}

function marksOf(field: Field): Marks {
  const labels = valuesOf(field, '3yz').map(trimmed);
  return {
    format: valuesOf(field, 'q')[0] ?? '',
    isCover: labels.some((label) => COVER.test(label)),
    isSmall: labels.some((label) => PREVIEW.test(label)),
  };
}

/** Undefined for a page. */
function mediumIn(
  field: Field,
  { format, isCover, isSmall }: Marks,
  url: string,
): Medium | undefined {
  // Some give the format of the file that a page leads to.
  if (/html/i.test(format) || /\.html?$/i.test(url) || bareDoi(url)) return undefined;
  const isImage = isCover || isSmall || isPreviewAddress(url);
  if (!isImage && !FILE_FORMAT.test(format) && !isFile(url)) return undefined;
  const medium = mediumAt(url, { mediaType: format });
  const kind = isImage && medium.kind === 'other' ? 'image' : medium.kind;
  // A cover that is the resource itself may be its full-size scan.
  const isPreview = kind === 'image' && (isSmall || (isCover && field.ind2 === '2'));
  return { ...medium, kind, isPreview: isPreview || undefined };
}

const addressesIn = (field: Field): string[] =>
  valuesOf(field, 'u')
    .map((url) => url.replace(/^www\./i, 'http://$&').replaceAll(' ', '%20'))
    .filter((url) => /^(?:https?|ftps?):\/\/./i.test(url));

export function locationsOf(
  record: MarcRecord,
): Pick<Description, 'links' | 'media' | 'relations'> {
  const found: ReturnType<typeof locationsOf> = { links: [], media: [], relations: [] };
  const media = new Map<string, Medium>();
  const terms = termsByMaterials(record);
  const repeats = new Repeats();
  for (const field of fieldsOf(record, '856')) {
    const [label] = [...valuesOf(field, 'y'), ...valuesOf(field, '3'), ...valuesOf(field, 'z')].map(
      trimmed,
    );
    // With a second indicator of 2 to 4 it is a related resource or a part.
    const isOfAnother =
      /[234]/.test(field.ind2) || valuesOf(field, '3').some((text) => ABOUT_IT.test(text));
    const [rights, marks] = [rightsOfLocation(terms, field, repeats), marksOf(field)];
    for (const url of addressesIn(field)) {
      const [known, medium] = [media.get(url), mediumIn(field, marks, url)];
      if (known) {
        addRights(known, repeats.counted(rights));
        if (!medium?.isPreview) known.isPreview = undefined;
      } else if (medium) media.set(url, { ...medium, group: media.size, label, rights });
      else if (isOfAnother)
        found.relations.push({ value: url, type: 'References', identifierType: 'URL' });
      else found.links.push({ url, label, isLandingPage: /[01]/.test(field.ind2) || undefined });
    }
  }
  return {
    ...found,
    links: found.links.filter(({ url }) => !media.has(url)),
    media: [...media.values()],
  };
}
