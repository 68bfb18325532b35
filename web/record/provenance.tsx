import type { ReactNode } from 'react';
import type { WholeFragment } from '../api/operations.generated.js';
import { searchHref } from '../search/criteria.js';
import { joined, time } from '../text/format.js';
import { setName } from '../text/set-name.js';
import { Facts } from '../ui/facts.js';
import { Link } from '../ui/link.js';
import { OutsideLink } from '../ui/outside-link.js';
import { Section } from '../ui/section.js';

/** The record's way here, from where it began. */
export function Provenance({ record }: { record: WholeFragment }): ReactNode {
  const { provenance, identifier, datestamp, sourceName, sourceIdentifier, sets } = record;
  const { label, homepage } = record.source ?? {};
  const source = sourceName && (
    <Link href={searchHref({ source: sourceName })}>{label ?? sourceName}</Link>
  );
  return (
    <Section title="Provenance" card>
      <ol className="chain">
        {provenance.length === 0 && (
          <li>
            <strong>A file from the source</strong>
            <code>{sourceIdentifier}</code>
          </li>
        )}
        {provenance.toReversed().map((hop, at) => (
          <li key={at}>
            <strong>{hop.baseUrl}</strong>
            <code>{hop.identifier}</code>
            <span className="muted">
              {joined(
                [
                  hop.datestamp && `Dated ${time(hop.datestamp)}`,
                  hop.harvestDate && `taken ${time(hop.harvestDate)}`,
                  hop.altered && 'altered afterwards',
                ],
                '; ',
              )}
            </span>
          </li>
        ))}
        <li>
          <strong>This catalogue</strong>
          <code>{identifier}</code>
          <span className="muted">Last changed {time(datestamp)}</span>
        </li>
      </ol>
      <Facts
        narrow
        facts={[
          ['Source', [source, homepage && <OutsideLink url={homepage} />]],
          [
            'Sets',
            sets.map((set) => <Link href={searchHref({ set: set.spec })}>{setName(set)}</Link>),
          ],
        ]}
      />
    </Section>
  );
}
