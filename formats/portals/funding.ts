import type { Agent, Description } from '../../model/description.js';
import { gather } from '../../model/lists.js';
import { element, leaf, wrapper } from '../../xml/write.js';
import { GRANT_AGREEMENT } from '../datacite/funders.js';
import { UNAVAILABLE } from '../datacite/vocabularies.js';
import { isFunder } from './kernel-4.js';
import { writeDistinct } from './markup.js';
import { isWritten } from './portal-record.js';

interface Funding {
  name?: string;
  uri?: string;
  programme?: string;
  number?: string;
}

const isGrant = (value = ''): boolean => value.startsWith(GRANT_AGREEMENT);

function awardIn(grant: string): Funding {
  const parts = grant.slice(GRANT_AGREEMENT.length).split('/');
  const [name, programme, number] = parts.map((part) => part.replaceAll('%2F', '/'));
  return { name, programme, number };
}

/** Kernel 3 gives an award as the funder's own identifier. */
function fundingBy({ value: name, uri, grants = [] }: Agent): Funding[] {
  const awards = uri !== undefined && isGrant(uri) ? [uri, ...grants] : grants;
  const funder = { name, uri: isGrant(uri) ? undefined : uri };
  return awards.length === 0 ? [funder] : awards.map((award) => ({ ...awardIn(award), ...funder }));
}

function funderIdentifierType(uri = ''): string {
  if (uri.includes('10.13039/')) return 'Crossref Funder ID';
  return /\/\/(?:www\.)?(ror|isni|grid)\.(?:org|ac)\//.exec(uri)?.[1]?.toUpperCase() ?? 'Other';
}

/** Only OpenAIRE has a `fundingStream`. Dublin Core gives an award as a relation. */
export function fundingReferences(about: Description, prefix: '' | 'oaire:'): string {
  const all = [
    ...gather(about.contributors.filter(isFunder), fundingBy),
    ...about.relations.filter(({ value }) => isGrant(value)).map(({ value }) => awardIn(value)),
  ];
  const reference = ({ name, uri, programme, number }: Funding): string => {
    if (!isWritten(name) || name === UNAVAILABLE) return '';
    return element(
      `${prefix}fundingReference`,
      leaf(`${prefix}funderName`, name) +
        leaf(`${prefix}funderIdentifier`, uri, {
          funderIdentifierType: funderIdentifierType(uri),
        }) +
        (prefix && leaf(`${prefix}fundingStream`, programme)) +
        leaf(`${prefix}awardNumber`, number),
    );
  };
  return wrapper(`${prefix}fundingReferences`, writeDistinct(all, reference));
}
