import type { ReactNode } from 'react';
import type { Tagged } from '../text/language.js';
import { webAddress } from '../text/web-address.js';
import { OutsideLink } from '../ui/outside-link.js';
import { Said } from '../ui/said.js';

export interface Value extends Tagged {
  value?: string | null;
  /** A qualifier, such as a role or a scheme. */
  note?: string | null;
  url?: string | null;
}

/** Each distinct value as text. It is a link if it has, or is, a web address. */
export function shown(values: Value[]): ReactNode[] {
  const distinct = new Map(
    values.flatMap((each) => (each.value ? [[`${each.value}\n${each.note ?? ''}`, each]] : [])),
  );
  return [...distinct.values()].map(({ value, language, note, url }) => (
    <>
      <OutsideLink url={webAddress(url) ?? value}>
        <Said language={language}>{value}</Said>
      </OutsideLink>
      {note && <span className="muted"> ({note})</span>}
    </>
  ));
}
