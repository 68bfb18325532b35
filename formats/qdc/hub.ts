// The terms of the Europeana Data Model that the DPLA's hubs add to qualified Dublin Core.
import type { Description } from '../../model/description.js';
import { distinct } from '../../model/lists.js';
import { startsAsWebAddress } from '../../model/values/addresses.js';
import { mediumAt } from '../media.js';
import type { Field } from './field.js';

export const EDM = 'edm';

/** By their names in lower case. EDM's `rights` is read as Dublin Core's. */
export const HUB_TERMS = new Set([
  'dataprovider',
  'isshownat',
  'isshownby',
  'hasview',
  'object',
  'preview',
]);

export function withHubTerms(found: Description, fields: Field[]): Description {
  const named = (name: string): Field[] => fields.filter(({ element }) => element === name);
  const addresses = (name: string): string[] =>
    named(name)
      .map(({ value, uri = value }) => uri)
      .filter(startsAsWebAddress);
  const media = [
    ...addresses('isshownby').map((url) => mediumAt(url)),
    ...addresses('object').map((url) => mediumAt(url, { kind: 'image' })),
    ...addresses('preview').map((url) => mediumAt(url, { kind: 'image', isPreview: true })),
    ...addresses('hasview').map((url, index) => mediumAt(url, { group: index + 1 })),
  ];
  const pages = addresses('isshownat').map((url) => ({ url, isLandingPage: true as const }));
  return {
    ...found,
    links: distinct([...pages, ...found.links], ({ url }) => url),
    // A preview that is also given as the full image is no preview.
    media: distinct(media, ({ url }) => url),
    dataProvider: named('dataprovider')[0]?.value,
  };
}
