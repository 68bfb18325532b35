import type { ReactNode } from 'react';
import type { WholeFragment } from '../api/operations.generated.js';
import { address, replaceInAddress, storyHref } from '../state/address.js';
import { token } from '../state/token.js';
import { joined } from '../text/format.js';
import { chooser, languageName, languageOf, languagesOf } from '../text/language.js';
import { Select } from '../ui/form.js';
import { Link } from '../ui/link.js';
import { OutsideLink } from '../ui/outside-link.js';
import { useTitle } from '../ui/page.js';
import { Abstracts } from './abstracts.js';
import { Ancestors } from './ancestors.js';
import { Components } from './components.js';
import { Description } from './description.js';
import { kindOf } from './kind.js';
import { Media } from './media.js';
import { Provenance } from './provenance.js';
import { Rights } from './rights.js';
import { Siblings } from './siblings.js';
import { XmlFormats } from './xml-formats.js';

const ALL_LANGUAGES = 'all';

/** The address's `lang`, else the browser's, else the record's first. Undefined for all of them. */
function languageToRead(asked: string | null, offered: string[]): string | undefined {
  if (asked === ALL_LANGUAGES) return undefined;
  const wanted = [asked, ...navigator.languages].map(languageOf);
  return wanted.find((each) => each && offered.includes(each)) ?? offered[0];
}

export function RecordPage({ record }: { record: WholeFragment }): ReactNode {
  const offered = languagesOf([...record.titles, ...record.abstracts]);
  const chosen = languageToRead(address.use().get('lang'), offered);
  const choose = chooser(chosen, offered);
  const names = record.titles.filter(({ type }) => !type || type === 'TranslatedTitle');
  const title = names.find(({ language }) => languageOf(language) === chosen) ?? record.titles[0];
  const isCurator = token.use() !== undefined;
  useTitle(title?.value);
  return (
    <article className="page stack">
      <header className="heading">
        <Ancestors record={record} />
        <p className="eyebrow">
          {joined([kindOf(record), record.source?.label ?? record.sourceName])}
        </p>
        <h1 dir="auto" lang={languageOf(title?.language)}>
          {title?.value ?? 'Untitled'}
        </h1>
        <div className="row tools">
          <Siblings record={record} />
          {record.landingPage && (
            <OutsideLink className="button" url={record.landingPage}>
              View at the source
            </OutsideLink>
          )}
          {offered.length > 1 && (
            <Select
              label="Read in"
              value={chosen ?? ''}
              onChange={({ target }) => replaceInAddress({ lang: target.value || ALL_LANGUAGES })}
            >
              {offered.map((language) => (
                <option key={language} value={language}>
                  {languageName(language)}
                </option>
              ))}
              <option value="">All languages</option>
            </Select>
          )}
          {isCurator && (
            <Link className="button" href={storyHref(record.identifier)}>
              Curate this record
            </Link>
          )}
        </div>
      </header>
      <div className="record">
        <div className="stack">
          <Media record={record} />
          <Abstracts abstracts={choose(record.abstracts)} />
          {record.archivalUnit && <Components id={record.identifier} />}
          <Description record={record} choose={choose} heading={title?.value} />
        </div>
        <div className="stack tight">
          <Rights record={record} choose={choose} />
          <Provenance record={record} />
        </div>
      </div>
      <XmlFormats record={record} />
    </article>
  );
}
