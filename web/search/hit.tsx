import type { ReactNode } from 'react';
import type { HitFragment } from '../api/operations.generated.js';
import { kindOf, typeInWords } from '../record/kind.js';
import { qualifiedName, referenceOf } from '../record/names.js';
import { recordHref } from '../state/address.js';
import { inWords, joined, year } from '../text/format.js';
import { languageOf } from '../text/language.js';
import { Badge } from '../ui/badge.js';
import { Link } from '../ui/link.js';
import { OutsideLink } from '../ui/outside-link.js';
import { Picture } from '../ui/picture.js';
import { PartnerText } from '../ui/partner-text.js';

type Parts = { text: string; highlighted: boolean }[];

const NAMED_CREATORS = 3;
/** More than two lines hold. A screen reader reads also what the style cuts off. */
const LONGEST_ABSTRACT = 300;

const marked = (parts: Parts): ReactNode =>
  parts.map(({ text, highlighted }, at) => (highlighted ? <mark key={at}>{text}</mark> : text));

export function Hit({ node, snippets = [] }: HitFragment): ReactNode {
  const { identifier, title, creators, abstracts, rights, findingAid, landingPage, thumbnail } =
    node;
  const inTitle = snippets.find(({ parts }) => parts.map(({ text }) => text).join('') === title);
  const rest = snippets.filter((each) => each !== inTitle);
  const passage = rest.find(({ field }) => field === 'ABSTRACT') ?? (inTitle ? undefined : rest[0]);
  const abstract =
    abstracts.find(({ language }) => languageOf(language) === languageOf(navigator.language)) ??
    abstracts[0];
  const names = creators.slice(0, NAMED_CREATORS).map(qualifiedName);
  const byline = joined([
    joined([...names, creators.length > NAMED_CREATORS && 'and others'], '; '),
    typeof node.year === 'number' && year(node.year),
    referenceOf(node),
    findingAid?.title && `In ${findingAid.title}`,
  ]);
  const type = node.resourceType !== 'Other' && node.resourceType && typeInWords(node.resourceType);
  const source = node.source?.label ?? node.sourceName;
  return (
    <li className="hit">
      <div>
        <h2>
          <Link href={recordHref(identifier)}>
            <bdi>{inTitle ? marked(inTitle.parts) : (title ?? 'Untitled')}</bdi>
          </Link>
        </h2>
        {byline && <p className="muted">{byline}</p>}
        {passage ? (
          <p>
            {passage.field !== 'ABSTRACT' && `${inWords(passage.field)}: `}
            <bdi>{marked(passage.parts)}</bdi>
          </p>
        ) : (
          abstract && (
            <p className="clamp">
              <PartnerText language={abstract.language}>
                {abstract.value.slice(0, LONGEST_ABSTRACT)}
              </PartnerText>
            </p>
          )
        )}
        <p className="row labels">
          <span>{joined([kindOf(node), type, node.dataProvider, source])}</span>
          {rights && <Badge tone={node.access === 'OPEN' ? 'good' : 'plain'}>{rights.label}</Badge>}
          {landingPage && <OutsideLink url={landingPage}>View at the source</OutsideLink>}
        </p>
      </div>
      {thumbnail && <Picture url={thumbnail} alt="" />}
    </li>
  );
}
