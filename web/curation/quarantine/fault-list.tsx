import type { ReactNode } from 'react';
import type { RefusedFragment } from '../../api/operations.generated.js';

export function FaultList({ faults }: Pick<RefusedFragment, 'faults'>): ReactNode {
  return (
    <ul className="message warn faults" aria-label="Faults">
      {faults.map(({ message, line }, at) => (
        <li key={at}>
          {line && <strong>Line {line}: </strong>}
          {message}
        </li>
      ))}
    </ul>
  );
}
