import type { ReactNode } from 'react';
import { searchHref } from '../search/criteria.js';
import { counted, number, year } from '../text/format.js';
import { Link } from '../ui/link.js';
import { Table } from '../ui/table.js';
import { periodsOf, type Period } from './periods.js';

function nameOf({ from, to }: Period): string {
  if (from === undefined) return `Before ${year((to ?? 0) + 1)}`;
  if (to === undefined) return `From ${year(from)}`;
  return from === to ? year(from) : `${year(from)}–${year(to)}`;
}

const hrefOf = ({ from, to }: Period): string =>
  searchHref({ yearFrom: from?.toString(), yearTo: to?.toString() });

interface Props {
  groups: { count: number; keys: { value?: string | null }[] }[];
}

export function YearChart({ groups }: Props): ReactNode {
  const periods = periodsOf(
    groups.flatMap(({ keys: [key], count }): [number, number][] =>
      key?.value ? [[Number(key.value), count]] : [],
    ),
  );
  const undated = groups.find(({ keys }) => !keys[0]?.value)?.count;
  const [peak] = periods.toSorted((a, b) => b.count - a.count);
  if (!peak) return <p className="muted">No record has a date with a year.</p>;
  const ticks = new Set(
    [0, periods.length >> 1, periods.length - 1].flatMap((at) => periods[at] ?? []),
  );
  return (
    <>
      <div
        role="img"
        aria-label={`Column chart. The fullest period is ${nameOf(peak)}, with ${counted(peak.count, 'record')}.`}
      >
        <div className="scale">{number(peak.count)}</div>
        <div className="columns">
          {periods.map((period) => (
            <span
              key={nameOf(period)}
              title={`${nameOf(period)}: ${counted(period.count, 'record')}`}
              className={
                period.from === undefined || period.to === undefined ? 'bar unknown' : 'bar'
              }
              style={{ height: period.count && `max(2px, ${(100 * period.count) / peak.count}%)` }}
            />
          ))}
        </div>
        <div className="axis">
          {[...ticks].map((period) => (
            <span key={nameOf(period)}>{nameOf(period)}</span>
          ))}
        </div>
      </div>
      <details>
        <summary>As a table{undated && ` (${number(undated)} more without a year)`}</summary>
        <Table label="Records by year" columns={['Period', 'Records']}>
          {periods
            .filter(({ count }) => count > 0)
            .map((period) => (
              <tr key={nameOf(period)}>
                <td>
                  <Link href={hrefOf(period)}>{nameOf(period)}</Link>
                </td>
                <td>{number(period.count)}</td>
              </tr>
            ))}
        </Table>
      </details>
    </>
  );
}
