import { useLayoutEffect, useRef, type ComponentProps, type ReactNode } from 'react';

type Props = Omit<ComponentProps<'details'>, 'open'> & { summary: string; opensWhen: boolean };

/** It opens when there is reason to. Only the visitor closes it. */
export function Disclosure({ summary, opensWhen, children, ...props }: Props): ReactNode {
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (opensWhen && details.current) details.current.open = true;
  }, [opensWhen]);
  return (
    <details ref={details} {...props}>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}
