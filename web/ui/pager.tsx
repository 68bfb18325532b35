import type { ReactNode } from 'react';
import { address, hrefOf } from '../state/address.js';
import { Link } from './link.js';

/** Cursors lead only forward, so the way back is what this tab has seen. */
const before = new Map<string, string>();

/** Moves through a list whose cursor is the address's `after`. */
export function Pager({ next }: { next: string | null | undefined }): ReactNode {
  const here = address.use();
  const to = (after: string | null): string => hrefOf({ after }, here);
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
