import { Fragment, type ReactNode } from 'react';
import type { RunReportFragment, RunStatus } from '../../api/operations.generated.js';
import { counted, duration, inWords, number, time } from '../../text/format.js';
import { inConsoleWords } from '../../text/messages.js';
import { Badge, type Tone } from '../../ui/badge.js';
import { Table } from '../../ui/table.js';

const TONES: Record<RunStatus, Tone> = {
  COMPLETE: 'good',
  PARTIAL: 'warn',
  FAILED: 'bad',
  DIED: 'bad',
  RUNNING: 'plain',
};

const COUNTS = [
  'received',
  'created',
  'updated',
  'unchanged',
  'deleted',
  'quarantined',
  'skipped',
] as const;
const COLUMNS = ['Started', 'Kind', 'Status', 'Took', ...COUNTS.map(inWords)];

export function Progress({ run: { counts, expected } }: { run: RunReportFragment }): ReactNode {
  return (
    <label className="progress">
      {expected
        ? `${number(counts.received)} of ${counted(expected, 'record')} received`
        : `${counted(counts.received, 'record')} received`}
      <progress value={expected ? counts.received : undefined} max={expected ?? undefined} />
    </label>
  );
}

export function Runs({ source, runs }: { source: string; runs: RunReportFragment[] }): ReactNode {
  return (
    <details>
      <summary>Run history</summary>
      <Table label={`Runs of ${source}`} columns={COLUMNS}>
        {runs.map(({ id, kind, status, startedAt, updatedAt, counts, error, warnings }) => (
          <Fragment key={id}>
            <tr className="unbroken">
              <td>{time(startedAt)}</td>
              <td>{inWords(kind)}</td>
              <td>
                <Badge tone={TONES[status]}>{inWords(status)}</Badge>
              </td>
              <td>{duration((Date.parse(updatedAt) - Date.parse(startedAt)) / 1000)}</td>
              {COUNTS.map((name) => (
                <td key={name}>{number(counts[name])}</td>
              ))}
            </tr>
            {(error ?? warnings[0]) && (
              <tr className="remarks">
                <td colSpan={COLUMNS.length}>
                  <ul>
                    {[error, ...warnings].map(
                      (text, at) => text && <li key={at}>{inConsoleWords(text)}</li>,
                    )}
                  </ul>
                </td>
              </tr>
            )}
          </Fragment>
        ))}
      </Table>
    </details>
  );
}
