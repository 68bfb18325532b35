import type { ReactNode } from 'react';
import { number } from '../text/format.js';
import { Link } from '../ui/link.js';

interface Bar {
  label: string;
  count: number;
  href: string;
  unknown: boolean;
}

/** A list of names and numbers, which is its own text alternative. */
export function BarChart({ bars, more }: { bars: Bar[]; more: number }): ReactNode {
  const most = Math.max(1, ...bars.map(({ count }) => count));
  return (
    <>
      <ul className="bars">
        {bars.map(({ label, count, href, unknown }) => (
          <li key={href}>
            <Link href={href}>{label}</Link>
            <span className="count">{number(count)}</span>
            <span
              className={unknown ? 'bar unknown' : 'bar'}
              style={{ width: `${(100 * count) / most}%` }}
            />
          </li>
        ))}
      </ul>
      {more > 0 && (
        <p className="muted">
          And {number(more)} more, among the filters of the <Link href="?view=search">search</Link>.
        </p>
      )}
    </>
  );
}
