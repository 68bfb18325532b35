import type { ReactNode } from 'react';
import type { Tagged } from '../text/language.js';
import { fileAddress, webAddress } from '../text/web-address.js';
import { Link } from '../ui/link.js';
import { OutsideLink } from '../ui/outside-link.js';
import { PartnerText } from '../ui/partner-text.js';

export interface Value extends Tagged {
  value?: string | null;
  /** A qualifier, such as a role or a scheme. */
  note?: string | null;
  url?: string | null;
  /** A search for the records that share it. */
  search?: string;
}

function Linked({ value, language, url, search }: Value): ReactNode {
  const said = <PartnerText language={language}>{value}</PartnerText>;
  const outside = fileAddress(url) ?? webAddress(value);
  if (!search) return <OutsideLink url={outside}>{said}</OutsideLink>;
  return (
    <>
      <Link href={search}>{said}</Link>
      {outside && (
        <small>
          {' · '}
          <OutsideLink url={outside}>{new URL(outside).hostname}</OutsideLink>
        </small>
      )}
    </>
  );
}

/** Each distinct value as text. It is a link if it has a search, or has or is a web address. */
export function shown(values: Value[]): ReactNode[] {
  const distinct = new Map(
    values.flatMap((each) => (each.value ? [[`${each.value}\n${each.note ?? ''}`, each]] : [])),
  );
  return [...distinct.values()].map((each) => (
    <>
      <Linked {...each} />
      {each.note && <span className="muted"> ({each.note})</span>}
    </>
  ));
}
