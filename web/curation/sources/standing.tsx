import type { ReactNode } from 'react';
import type { SourceReportFragment } from '../../api/operations.generated.js';
import { hrefOf } from '../../state/address.js';
import { counted, joined, number } from '../../text/format.js';
import { asSentence } from '../../text/messages.js';
import { Link } from '../../ui/link.js';

/** Why the source holds more records than the public sees under its name. */
function NotPublic({ source }: { source: SourceReportFragment }): ReactNode {
  const { name, records, publicRecords, hiddenByRulings: ruled, draft } = source;
  if (draft || records <= publicRecords) return null;
  const others = records - publicRecords - ruled;
  const reasons = [
    ruled > 0 && `${counted(ruled, 'is', 'are')} taken down or under embargo`,
    others > 0 &&
      `${counted(others, 'is', 'are')} skipped by a rule, below a hidden unit, or a duplicate of a record that is shown`,
  ];
  return (
    <p className="muted">
      It has sent {number(records)} in all. Of those, {joined(reasons, ', and ')}.{' '}
      {ruled > 0 && (
        <Link href={hrefOf({ view: 'rulings', show: 'in-force', source: name })}>
          See the rulings
        </Link>
      )}
    </p>
  );
}

/** The reasons behind a card's numbers and its badge. */
export function Standing({ source }: { source: SourceReportFragment }): ReactNode {
  const { name, reasons, held, startError } = source;
  return (
    <>
      <NotPublic source={source} />
      {reasons.length > 0 && (
        <p className="message warn">
          {reasons.join(' ')}{' '}
          {held > 0 && (
            <Link href={hrefOf({ view: 'deletions', source: name })}>Review the deletions</Link>
          )}
        </p>
      )}
      {startError && (
        <p className="message bad">The run could not begin. {asSentence(startError)}</p>
      )}
    </>
  );
}
