import type { ReactNode } from 'react';

interface Props {
  label: string;
  columns: string[];
  /** The rows. */
  children: ReactNode;
}

/** On a narrow screen it scrolls sideways, also by keyboard. */
export function Table({ label, columns, children }: Props): ReactNode {
  return (
    <div className="table" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
