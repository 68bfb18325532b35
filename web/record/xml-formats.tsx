import type { ReactNode } from 'react';
import { XmlDocument, type WholeFragment } from '../api/operations.generated.js';
import { useQuery } from '../api/use-query.js';
import { useSite } from '../frame/site.js';
import { address, draftIn, hrefOf } from '../state/address.js';
import { indented } from '../text/xml.js';
import { Link } from '../ui/link.js';
import { OutsideLink } from '../ui/outside-link.js';
import { Section } from '../ui/section.js';
import { Loaded } from '../ui/states.js';
import { Markup } from '../ui/markup.js';

/** A finding aid can be megabytes, which would stall the tab. */
const LONGEST_SHOWN = 150_000;

function Xml({ id, prefix }: { id: string; prefix: string }): ReactNode {
  const query = useQuery(XmlDocument, { id, prefix });
  const request = new URLSearchParams({
    verb: 'GetRecord',
    metadataPrefix: prefix,
    identifier: id,
  });
  const url = `${useSite().repository.baseUrl}?${request.toString()}`;
  return (
    <Loaded query={query} what="the XML">
      {({ record }) =>
        record?.metadata ? (
          <>
            <pre className="code" role="group" aria-label={`XML as ${prefix}`} tabIndex={0}>
              <Markup xml={indented(record.metadata.slice(0, LONGEST_SHOWN))} />
            </pre>
            <p className="muted">
              {record.metadata.length > LONGEST_SHOWN && 'This is only the start. '}
              {!draftIn(address.get()) && <OutsideLink url={url}>Get it over OAI-PMH</OutsideLink>}
            </p>
          </>
        ) : (
          <p className="muted">The record is not served in this format. Choose another.</p>
        )
      }
    </Loaded>
  );
}

export function XmlFormats({
  record: { identifier, formats },
}: {
  record: WholeFragment;
}): ReactNode {
  const here = address.use();
  const chosen = here.get('format');
  return (
    <Section title="XML">
      <nav className="row" aria-label="XML formats">
        {formats.map(({ prefix }) => (
          <Link
            key={prefix}
            className="button"
            href={hrefOf({ format: prefix === chosen ? null : prefix }, here)}
            aria-current={prefix === chosen || undefined}
            keepScroll
          >
            {prefix}
          </Link>
        ))}
      </nav>
      {chosen && <Xml key={chosen} id={identifier} prefix={chosen} />}
    </Section>
  );
}
