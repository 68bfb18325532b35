import type { ReactNode } from 'react';
import type { KeptRunFragment } from '../../api/operations.generated.js';
import { hrefOf } from '../../state/address.js';
import { time } from '../../text/format.js';
import { Link } from '../../ui/link.js';

export const changesHref = (source: string, run: number): string =>
  hrefOf({ view: 'changes', source, run: String(run) });

const needsLook = ({ undo, warnings }: KeptRunFragment): boolean =>
  undo === 'INTERRUPTED' || (undo === 'POSSIBLE' && warnings.length > 0);

/** For a source's card. A warning stays while its run is kept, however many good runs follow. */
export function SourceChanges({
  source,
  kept,
}: {
  source: string;
  kept: KeptRunFragment[];
}): ReactNode {
  const [last] = kept;
  const [doubtful, ...earlier] = kept.filter(needsLook);
  return (
    <>
      {doubtful && (
        <p className="message warn">
          {doubtful.undo === 'INTERRUPTED'
            ? `The undo of the run of ${time(doubtful.startedAt)} was interrupted. `
            : `The run of ${time(doubtful.startedAt)} looks like an accident: ${doubtful.warnings.join('; ')}. `}
          {earlier.length > 0 && 'Earlier runs need a look too. '}
          <Link href={changesHref(source, doubtful.run)}>Review that run</Link>
        </p>
      )}
      <p className="row">
        {last && <Link href={changesHref(source, last.run)}>Changes and undo</Link>}
        <Link href={hrefOf({ view: 'rekey', source })}>Follow new identifiers</Link>
      </p>
    </>
  );
}
