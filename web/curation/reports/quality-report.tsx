import type { ReactNode } from 'react';
import {
  QualityReportDocument,
  type CountedValueFragment,
} from '../../api/operations.generated.js';
import { useQuery } from '../../api/use-query.js';
import { counted, number } from '../../text/format.js';
import { Section } from '../../ui/section.js';
import { Loaded } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { Examples, SaveButton, Shares } from './parts.js';

function Values(props: {
  source: string;
  label: string;
  column: string;
  values: CountedValueFragment[];
}): ReactNode {
  const { source, label, column, values } = props;
  return (
    <Table label={label} columns={[column, 'Records', 'Such as']}>
      {values.map(({ value, count, atLeast, examples }) => (
        <tr key={value}>
          <td>
            <bdi>{value}</bdi>
          </td>
          <td>{atLeast ? `At least ${number(count)}` : number(count)}</td>
          <td>
            <Examples source={source} ids={examples} />
          </td>
        </tr>
      ))}
    </Table>
  );
}

export function QualityReport({ source }: { source: string }): ReactNode {
  const query = useQuery(QualityReportDocument, { source });
  return (
    <Loaded query={query} what="the report, which reads every record">
      {({ admin: { report } }) => (
        <>
          <div className="spread">
            <p>
              {counted(report.records, 'record')}
              {report.quarantined > 0 &&
                `, and ${number(report.quarantined)} more in the quarantine`}
              .
            </p>
            <SaveButton html={report.html} name={source} />
          </div>
          <Section title="Records that have each field" card>
            <Shares
              shares={report.fields.map(({ name, count }) => [name, count])}
              total={report.records}
            />
          </Section>
          <Section title="Values" card>
            {report.fields
              .filter(({ count }) => count > 0)
              .map(({ name, top, inDoubt }) => (
                <details key={name} open={inDoubt.count > 0}>
                  <summary>
                    {name}
                    {inDoubt.count > 0 && `: in doubt in ${counted(inDoubt.count, 'record')}`}
                  </summary>
                  {inDoubt.count > 0 && (
                    <Values
                      source={source}
                      label={`${name} in doubt`}
                      column="In doubt"
                      values={inDoubt.top}
                    />
                  )}
                  <Values
                    source={source}
                    label={`Commonest ${name}`}
                    column="Commonest"
                    values={top}
                  />
                </details>
              ))}
          </Section>
          <Section title="Most worth mending" card>
            <p className="muted">
              {report.suggestions.length === 0
                ? 'Nothing was found to mend.'
                : 'Put the keys under the source in sheaf.yaml, fill in the capitals, and run “sheaf reprocess”.'}
            </p>
            <ol className="suggestions">
              {report.suggestions.map(({ problem, advice, yaml }) => (
                <li key={problem}>
                  <p>
                    <strong>{problem}</strong> {advice}
                  </p>
                  {yaml && <pre>{yaml}</pre>}
                </li>
              ))}
            </ol>
          </Section>
        </>
      )}
    </Loaded>
  );
}
