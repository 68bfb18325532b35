import { useState, type ReactNode } from 'react';
import type {
  QuarantineCause,
  QuarantineFilter,
  RefusedFragment,
} from '../../api/operations.generated.js';
import { hrefOf } from '../../state/address.js';
import { counted, joined, time } from '../../text/format.js';
import { Link } from '../../ui/link.js';
import { Resolutions } from './resolutions.js';

interface Props {
  entries: RefusedFragment[];
  /** Selects the whole group, of which `entries` are one page. */
  filter: QuarantineFilter;
  groups: { cause: QuarantineCause; count: number }[];
}

export const nameOf = ({ title, identifier }: RefusedFragment): string =>
  title ?? identifier ?? 'A record without an identifier';

export function Entries({ entries, filter, groups }: Props): ReactNode {
  const [ticked, setTicked] = useState<string[]>([]);
  const chosen = entries.filter(({ id }) => ticked.includes(id));
  const total = groups.reduce((sum, { count }) => sum + count, 0);
  const isAll = chosen.length === 0;
  return (
    <>
      <div className="spread toolbar">
        <p role="status">
          {isAll
            ? `${counted(total, 'record')}. Tick some, or act on all.`
            : `${chosen.length} of ${counted(total, 'record')} ticked.`}
        </p>
        <div className="row">
          <Resolutions
            filter={isAll ? filter : { ...filter, ids: chosen.map(({ id }) => id) }}
            count={isAll ? total : chosen.length}
            lacksRights={(isAll ? groups : chosen).some(({ cause }) => cause === 'RIGHTS')}
          />
        </div>
      </div>
      <ul className="entries">
        {entries.map((entry) => (
          <li key={entry.id}>
            <input
              type="checkbox"
              aria-label={`Choose ${nameOf(entry)}`}
              checked={ticked.includes(entry.id)}
              onChange={({ target }) =>
                setTicked(
                  target.checked ? [...ticked, entry.id] : ticked.filter((id) => id !== entry.id),
                )
              }
            />
            <div>
              <Link href={hrefOf({ view: 'entry', id: entry.id })}>
                <bdi>{nameOf(entry)}</bdi>
              </Link>
              <p>{entry.faults[0]?.message}</p>
              <p className="muted">
                {joined([entry.title && entry.identifier, `Last seen ${time(entry.lastSeenAt)}`])}
              </p>
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
