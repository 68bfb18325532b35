import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import { go } from '../state/address.js';

type Props = ComponentProps<'a'> & { href: string; keepScroll?: boolean };

/** A link to another screen of the console. */
export function Link({ keepScroll, ...props }: Props): ReactNode {
  const follow = (event: MouseEvent): void => {
    if (event.button !== 0 || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey)
      return;
    event.preventDefault();
    go(props.href, { keepScroll });
  };
  return <a {...props} onClick={follow} />;
}
