import { useEffect, type ReactNode } from 'react';
import { useSite } from '../frame/site.js';

export function useTitle(title: string | undefined): void {
  const { name } = useSite().repository;
  useEffect(() => {
    document.title = title ? `${title} – ${name}` : name;
  }, [title, name]);
}

interface Props {
  title: string;
  lead?: ReactNode;
  children?: ReactNode;
}

export function Page({ title, lead, children }: Props): ReactNode {
  useTitle(title);
  return (
    <div className="page stack">
      <header className="heading">
        <h1 dir="auto">{title}</h1>
        {lead && <p className="lead">{lead}</p>}
      </header>
      {children}
    </div>
  );
}
