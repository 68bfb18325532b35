import type { Medium, Relation, Text } from '../../model/description.js';
import { groupBy, isDefined } from '../../model/lists.js';
import { accessTermOf, accessTermsIn } from '../../model/rights/access-terms.js';
import { restrictingOnly, type Claim } from '../../model/rights/claims.js';
import type { Seconds } from '../../model/time.js';
import { startsAsWebAddress } from '../../model/values/addresses.js';
import { attribute, children, language, text, type XmlElement } from '../../xml/tree.js';
import { readDataCite } from '../datacite/read.js';
import { embargoEndInRepository } from '../dc/embargo.js';
import { isDepositLog } from '../dc/staff-text.js';
import { valueOf } from '../dc/text.js';
import type { Dialect, Reading, ReadOptions } from '../format.js';
import { mediumAt } from '../media.js';
import { embargoClaim, withoutDayOfDeposit } from '../qdc/embargo.js';
import { repositoryFilesAsMedia } from '../qdc/files.js';
import { citationOf } from './citation.js';

export const OAIRE = /namespace\.openaire\.eu\/schema\/oaire/i;
/** DataCite has none of these, so they tell the format where namespaces are mixed up or missing. */
const OWN_ELEMENT = /^(?:file|licenseCondition|citation[A-Z]\w+)$/;

/** A file that is cited, or that holds the metadata, is not one of the work's own. */
const isOfAnotherWork = ({ type = '' }: Relation): boolean => /Cite|Reference|Metadata/.test(type);

/** `embargoEnd` is when an embargoed file opens. Without it the file stays closed. */
function claimsOfFile(file: XmlElement, embargoEnd: Seconds | undefined): Claim[] {
  const term = attribute(file, 'accessRightsURI');
  if (term === undefined) return [];
  const isEmbargoed = accessTermsIn(term).includes('embargoed');
  return [isEmbargoed ? embargoClaim(term, embargoEnd) : restrictingOnly(term)];
}

/** A file that is listed twice has the restrictions of both. */
function mediaOf(root: XmlElement, embargoEnd: Seconds | undefined): Medium[] {
  return [...groupBy(children(root, 'file'), text)].flatMap(([url, same], group) => {
    if (url === undefined || !(startsAsWebAddress(url) || /^ftps?:/i.test(url))) return [];
    return mediumAt(url, {
      mediaType: attribute(same[0], 'mimeType'),
      group,
      role: attribute(same[0], 'objectType'),
      rights: same.flatMap((file) => claimsOfFile(file, embargoEnd)),
    });
  });
}

function read(root: XmlElement, options: ReadOptions): Reading {
  const reading = readDataCite(root, options);
  const { content, rights } = reading;
  const found = content.description;
  const texts = (name: string): Text[] =>
    children(root, name)
      .map((element) => {
        const value = valueOf(element);
        return value === undefined
          ? value
          : { value, language: language(element) ?? options.defaultLanguage };
      })
      .filter(isDefined);

  const isEmbargoed = accessTermOf(content) === 'embargoed';
  const embargoEnd = isEmbargoed
    ? embargoEndInRepository(withoutDayOfDeposit(found), rights.resource)
    : rights.embargoEnd;
  const sources = texts('source').map((source) => ({ ...source, type: 'IsDerivedFrom' }));
  const own = repositoryFilesAsMedia({
    ...found,
    abstracts: found.abstracts.filter(({ value }) => !isDepositLog(value)),
    places: [...found.places, ...texts('coverage')],
    relations: [
      ...citationOf(root),
      ...found.relations.filter((each) => !isOfAnotherWork(each)),
      ...sources,
    ],
    media: mediaOf(root, isEmbargoed ? embargoEnd : undefined),
  });
  const description = {
    ...own,
    relations: [...own.relations, ...found.relations.filter(isOfAnotherWork)],
  };
  return { ...reading, content: { ...content, description }, rights: { ...rights, embargoEnd } };
}

/** DataCite's elements, with some of Dublin Core's and OpenAIRE's own for files and citations. */
export const openaireDialect: Dialect = {
  of: 'datacite',
  version: 1,
  matches: (root) =>
    OAIRE.test(root.namespace) ||
    children(root).some(({ namespace, local }) => OAIRE.test(namespace) || OWN_ELEMENT.test(local)),
  isForStaff: (element) => element.local === 'description' && isDepositLog(text(element) ?? ''),
  read,
};
