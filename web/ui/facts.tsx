import { useState, type ReactNode } from 'react';

/** A label and its values. Empty values are left out, and so is a label that has none. */
export type Fact = [label: string, values: ReactNode[]];

const SHOWN_AT_FIRST = 12;

export const filled = (facts: Fact[]): Fact[] =>
  facts
    .map(([label, values]): Fact => [label, [...new Set(values.filter(Boolean))]])
    .filter(([, values]) => values.length > 0);

function Values({ values }: { values: ReactNode[] }): ReactNode {
  const [all, setAll] = useState(false);
  return (
    <>
      {values.slice(0, all ? undefined : SHOWN_AT_FIRST).map((value, at) => (
        <dd key={at}>{value}</dd>
      ))}
      {values.length > SHOWN_AT_FIRST && (
        <dd>
          <button className="quiet" aria-expanded={all} onClick={() => setAll(!all)}>
            {all ? 'Show fewer' : `Show all ${values.length}`}
          </button>
        </dd>
      )}
    </>
  );
}

export function Facts({ facts, narrow }: { facts: Fact[]; narrow?: boolean }): ReactNode {
  return (
    <dl className={narrow ? 'facts narrow' : 'facts'}>
      {filled(facts).map(([label, values], at) => (
        <div key={at}>
          <dt>{label}</dt>
          <Values values={values} />
        </div>
      ))}
    </dl>
  );
}
