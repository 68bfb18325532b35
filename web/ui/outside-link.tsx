import type { ReactNode } from 'react';
import { webAddress } from '../text/web-address.js';

interface Props {
  url: string | null | undefined;
  children?: ReactNode;
}

/** The one way that an address from a record becomes a link. Any other scheme stays text. */
export function OutsideLink({ url, children = url }: Props): ReactNode {
  const href = webAddress(url);
  return href ? (
    <a href={href} rel="noreferrer">
      {children}
    </a>
  ) : (
    children
  );
}
