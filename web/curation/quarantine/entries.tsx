import type { ReactNode } from 'react';
import type {
  QuarantineCause,
  QuarantineFilter,
  RefusedFragment,
} from '../../api/operations.generated.js';
import { hrefOf } from '../../state/address.js';
import { by, counted, joined, time } from '../../text/format.js';
import { Link } from '../../ui/link.js';
import { STATUS_NAMES } from './causes.js';
import { ReopenButton, Resolutions } from './resolutions.js';
import type { Ticks } from './ticks.js';

interface Props {
  entries: RefusedFragment[];
  /** Selects the whole group, of which `entries` are one page. */
  filter: QuarantineFilter & { revision: number };
  groups: { cause: QuarantineCause; count: number }[];
  ticks: Ticks;
}

export const nameOf = ({ title, identifier }: RefusedFragment): string =>
  title ?? identifier ?? 'A record without an identifier';

/** Who discarded or corrected it, when and why. */
export function closingOf({ status, closedBy }: RefusedFragment): string | undefined {
  if (!closedBy || status === 'UNLISTED') return undefined;
  const { at, author, reason } = closedBy;
  return joined([`${STATUS_NAMES[status]} ${time(at)}${by(author)}`, reason], ': ');
}

export const totalOf = (groups: { count: number }[]): number =>
  groups.reduce((sum, { count }) => sum + count, 0);

export function Entries({ entries, filter, groups, ticks }: Props): ReactNode {
  const chosen = ticks.all;
  const total = totalOf(groups);
  const isAll = chosen.length === 0;
  const ofChosen = {
    ids: chosen.map(({ id }) => id),
    revision: Math.min(...chosen.map(({ revision }) => revision)),
  };
  const target = {
    filter: isAll ? filter : { ...filter, ...ofChosen },
    count: isAll ? total : chosen.length,
    onDone: ticks.clear,
  };
  return (
    <>
      <div className="spread toolbar">
        <p role="status">
          {isAll
            ? `${counted(total, 'record')}. Tick some, or act on all.`
            : `${chosen.length} of ${counted(total, 'record')} ticked.`}
        </p>
        <div className="row">
          {!isAll && <button onClick={ticks.clear}>Untick all</button>}
          {filter.status ? (
            <ReopenButton {...target} />
          ) : (
            <Resolutions
              {...target}
              lacksRights={(isAll ? groups : chosen).some(({ cause }) => cause === 'RIGHTS')}
            />
          )}
        </div>
      </div>
      <ul className="entries">
        {entries.map((entry) => (
          <li key={entry.id}>
            <input
              type="checkbox"
              aria-label={`Choose ${nameOf(entry)}`}
              checked={chosen.some(({ id }) => id === entry.id)}
              onChange={(event) =>
                ticks.set(
                  { id: entry.id, cause: entry.cause, revision: filter.revision },
                  event.target.checked,
                )
              }
            />
            <div>
              <Link href={hrefOf({ view: 'entry', id: entry.id })}>
                <bdi>{nameOf(entry)}</bdi>
              </Link>
              <p>{entry.faults[0]?.message}</p>
              <p className="muted">
                {joined([
                  entry.title && entry.identifier,
                  `Last seen ${time(entry.lastSeenAt)}`,
                  closingOf(entry),
                ])}
              </p>
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
