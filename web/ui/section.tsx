import type { ReactNode } from 'react';

interface Props {
  title: string;
  card?: boolean;
  children: ReactNode;
}

export function Section({ title, card, children }: Props): ReactNode {
  return (
    <section className={card ? 'section card' : 'section'}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
