import type { ReactNode } from 'react';
import { fileAddress } from '../text/web-address.js';

interface Props {
  url: string | null | undefined;
  className?: string;
  children?: ReactNode;
}

/** The one way that an address from a record becomes a link. Any other scheme stays text. */
export function OutsideLink({ url, className, children = url }: Props): ReactNode {
  const href = fileAddress(url);
  return href ? (
    <a className={className} href={href} rel="noreferrer">
      {children}
    </a>
  ) : (
    children
  );
}
