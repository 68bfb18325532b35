import type { ReactNode } from 'react';
import { PortalReportDocument, type Portal } from '../../api/operations.generated.js';
import { useQuery } from '../../api/use-query.js';
import { counted, number } from '../../text/format.js';
import { Section } from '../../ui/section.js';
import { Loaded } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { Examples, SaveButton, Shares } from './parts.js';

function Tiers({
  tiers,
  total,
}: {
  tiers: { tier: string; count: number }[];
  total: number;
}): ReactNode {
  return <Shares shares={tiers.map(({ tier, count }) => [`Tier ${tier}`, count])} total={total} />;
}

export function PortalReport({ source, portal }: { source: string; portal: Portal }): ReactNode {
  const query = useQuery(PortalReportDocument, { source, portal });
  return (
    <Loaded query={query} what="the report, which reads every record">
      {({ admin: { portalReport: report } }) => (
        <>
          <div className="spread">
            <p role="status">
              {report.portalLabel} would accept {number(report.accepted)} of{' '}
              {counted(report.records, 'record')}.
            </p>
            <SaveButton html={report.html} name={`${source}-${portal.toLowerCase()}`} />
          </div>
          {report.reasons.length > 0 && (
            <Table label="Reasons" columns={['Reason', 'Records', 'Such as', 'What would mend it']}>
              {report.reasons.map(({ rule, message, count, examples, mend }) => (
                <tr key={rule}>
                  <td>{message}</td>
                  <td>{number(count)}</td>
                  <td>
                    <Examples source={source} ids={examples} />
                  </td>
                  <td>{mend}</td>
                </tr>
              ))}
            </Table>
          )}
          {report.tiers && report.accepted > 0 && (
            <Section title="Metadata tiers" card>
              <Tiers tiers={report.tiers} total={report.accepted} />
              {report.tierMeasures?.map(({ measure, mend, tiers }) => (
                <details key={measure}>
                  <summary>{measure}</summary>
                  <p className="muted">{mend}</p>
                  <Tiers tiers={tiers} total={report.accepted} />
                </details>
              ))}
            </Section>
          )}
        </>
      )}
    </Loaded>
  );
}
