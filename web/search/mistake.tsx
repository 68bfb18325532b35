import type { ReactNode } from 'react';

/** Says, beside a filter, why what was given for it is not in force. */
export function Mistake({ id, children }: { id?: string; children?: string }): ReactNode {
  if (!children) return null;
  return (
    <p id={id} className="message warn mistake" role="alert">
      {children}
    </p>
  );
}
