// Field 856, Electronic Location and Access.
import type { Description, Medium } from '../../model/description.js';
import { bareDoi } from '../../model/openaire.js';
import { isPreviewAddress } from '../../model/values/addresses.js';
import { isFile, mediumAt } from '../media.js';
import { trimmed } from './punctuation.js';
import { fieldsOf, valuesOf, type Field, type MarcRecord } from './record.js';
import { rightsOfLocation } from './rights.js';

const COVER = /^(?:(?:book |front )?cover(?: image| art)?|umschlagbild|titelbild)$/i;
const PREVIEW = /^(?:thumbnail(?: image)?|preview image|vorschaubild|miniature)$/i;
/** Libraries often code these as versions of the resource. */
const ABOUT_IT =
  /contents|description|biograph|sample|review|summary|abstract|inhalts|klappentext/i;

/** `$q` is a media type or, in older records, a format's name. */
const FILE_FORMAT = /^[a-z]+\/|^(?:pdf|epub|jpe?g|png|gif|tiff?|mp[34]|wav)$/i;

/** Undefined for a page. `$x` is a note for staff, and is never read. */
function mediumIn(field: Field, url: string): Medium | undefined {
  const [format = ''] = valuesOf(field, 'q');
  // Some give the format of the file that a page leads to.
  if (/html/i.test(format) || /\.html?$/i.test(url) || bareDoi(url)) return undefined;
  const labels = valuesOf(field, '3yz').map(trimmed);
  const isCover = labels.some((label) => COVER.test(label));
  const isSmall = labels.some((label) => PREVIEW.test(label));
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
  for (const field of fieldsOf(record, '856')) {
    const [label] = [...valuesOf(field, 'y'), ...valuesOf(field, '3'), ...valuesOf(field, 'z')].map(
      trimmed,
    );
    // With a second indicator of 2 to 4 it is a related resource or a part.
    const isOfAnother =
      /[234]/.test(field.ind2) || valuesOf(field, '3').some((text) => ABOUT_IT.test(text));
    const rights = rightsOfLocation(record, field);
    for (const url of addressesIn(field)) {
      const [known, medium] = [media.get(url), mediumIn(field, url)];
      if (known) {
        known.rights = [...known.rights, ...rights];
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
