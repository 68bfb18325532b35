import { distinctValues } from '../../model/lists.js';
import { restrictingOnly } from '../../model/rights/claims.js';
import { attribute, children, type XmlElement } from '../../xml/tree.js';
import type { ReadOptions } from '../format.js';
import { readSections, type Found } from './description.js';
import { namedBy } from './structure.js';

function withHost(volume: Found, host: Found, label: string | undefined): Found {
  const { description: about, rights } = volume;
  const hostTitles = host.description.titles.slice(0, 1);
  const titles = hostTitles.map((title) => ({
    ...title,
    value: label === undefined ? title.value : `${title.value}, ${label}`,
  }));
  const partOf = hostTitles.map((title) => ({ ...title, type: 'IsPartOf' }));
  return {
    ...volume,
    internal: volume.internal ?? host.internal,
    description: {
      ...about,
      titles: about.titles.length > 0 ? about.titles : titles,
      relations: distinctValues([...about.relations, ...partOf]),
      dataProvider: about.dataProvider ?? host.description.dataProvider,
    },
    rights: {
      ...rights,
      resource: [...rights.resource, ...host.rights.resource.map(restrictingOnly)],
      access: [...(rights.access ?? []), ...(host.rights.access ?? [])],
    },
  };
}

/** A volume is part of the periodical or work above it, has its restrictions, and may need its title. */
export function withHosts(
  found: Found,
  mets: XmlElement,
  own: XmlElement | undefined,
  options: ReadOptions,
): Found {
  const label = attribute(own, 'LABEL') ?? attribute(own, 'ORDERLABEL');
  const sections = children(mets, 'dmdSec');
  let volume = found;
  for (let div = own?.parent; div?.local === 'div'; div = div.parent) {
    const host = readSections(namedBy(div, sections), options);
    if (host) volume = withHost(volume, host, label);
  }
  return volume;
}
