import type { MediumFragment } from '../api/operations.generated.js';
import { fileAddress } from '../text/web-address.js';

/** One picture, sound or document, in all the renditions that the partner offers. */
export interface Surrogate {
  renditions: MediumFragment[];
  /** The largest that a browser can show. */
  image?: MediumFragment;
}

const SMALL = /thumb|preview|small|icon|tiny|lido00451$/i;
const NOT_FOR_BROWSERS = /(?:[./]tiff?|[./]jp2)(?:$|[?#\s])/i;

const isSmall = ({ role }: MediumFragment): number => Number(SMALL.test(role ?? ''));

const canBeShown = ({ kind, url, mediaType }: MediumFragment): boolean =>
  kind === 'IMAGE' && !!fileAddress(url) && !NOT_FOR_BROWSERS.test(`${url} ${mediaType ?? ''}`);

export function surrogatesOf(media: MediumFragment[]): Surrogate[] {
  return [...new Set(media.map(({ group }) => group))].map((number) => {
    const renditions = media.filter(({ group }) => group === number);
    const images = renditions
      .filter(canBeShown)
      .sort((a, b) => isSmall(a) - isSmall(b) || (b.width ?? 0) - (a.width ?? 0));
    return { renditions, image: images[0] };
  });
}
