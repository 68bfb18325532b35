import type { ReactNode } from 'react';
import { storyHref } from '../../state/address.js';
import { number } from '../../text/format.js';
import { Link } from '../../ui/link.js';

/** Saves the report as the one page that `sheaf report --html` writes. */
export function SaveButton({ html, name }: { html: string; name: string }): ReactNode {
  const save = (): void => {
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([html], { type: 'text/html' }));
    link.download = `${name}.html`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };
  return <button onClick={save}>Save as a page for the partner</button>;
}

/** The partner's identifiers, each leading to its record's story. */
export function Examples({ source, ids }: { source: string; ids: string[] }): ReactNode {
  return (
    <ul className="examples">
      {ids.map((id) => (
        <li key={id}>
          <Link href={storyHref(id, source)}>{id}</Link>
        </li>
      ))}
    </ul>
  );
}

export function Shares(props: {
  shares: [label: string, count: number][];
  total: number;
}): ReactNode {
  const { shares, total } = props;
  return (
    <ul className="bars">
      {shares.map(([label, count]) => (
        <li key={label}>
          <span>{label}</span>
          <span className="count">{number(count)}</span>
          {count > 0 && <span className="bar" style={{ width: `${(100 * count) / total}%` }} />}
        </li>
      ))}
    </ul>
  );
}
