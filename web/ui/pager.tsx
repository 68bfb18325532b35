import type { ReactNode } from 'react';
import { address, hrefOf, type Changes } from '../state/address.js';
import { Link } from './link.js';

/** Cursors lead only forward, so the way back is what this tab has seen. */
const before = new Map<string, string>();

interface Props {
  next: string | null | undefined;
  /** Parameters that the address of every page gets. */
  keep?: Changes;
}

/** Moves through a list whose cursor is the address's `after`. */
export function Pager({ next, keep }: Props): ReactNode {
  const here = address.use();
  const to = (after: string | null): string => hrefOf({ ...keep, after }, here);
  const after = here.get('after');
  const previous = before.get(to(after));
  if (!after && !next) return null;
  return (
    <nav className="pager" aria-label="Pages">
      {after && (
        <Link className="button" href={previous ?? to(null)}>
          {previous ? 'Previous page' : 'First page'}
        </Link>
      )}
      {next && (
        <Link
          className="button next"
          href={to(next)}
          onClickCapture={() => before.set(to(next), to(after))}
        >
          Next page
        </Link>
      )}
    </nav>
  );
}
