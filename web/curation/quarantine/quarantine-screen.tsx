import type { ReactNode } from 'react';
import {
  QuarantineGroupsDocument,
  type QuarantineGroupsQuery,
} from '../../api/operations.generated.js';
import { useQuery } from '../../api/use-query.js';
import { hrefOf } from '../../state/address.js';
import { counted } from '../../text/format.js';
import { Link } from '../../ui/link.js';
import { Page } from '../../ui/page.js';
import { Section } from '../../ui/section.js';
import { Empty, Loaded } from '../../ui/states.js';
import { CAUSES } from './causes.js';
import { totalOf } from './entries.js';

function Closed({ discarded, corrected }: QuarantineGroupsQuery['admin']): ReactNode {
  const lists = [
    { status: 'DISCARDED', name: 'discarded', count: totalOf(discarded) },
    { status: 'RESOLVED', name: 'corrected', count: totalOf(corrected) },
  ].filter(({ count }) => count > 0);
  if (lists.length === 0) return null;
  return (
    <Section title="Dealt with">
      <ul className="units">
        {lists.map(({ status, name, count }) => (
          <li key={status}>
            <Link href={hrefOf({ view: 'group', status })}>
              {counted(count, `${name} entry`, `${name} entries`)}
            </Link>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function QuarantineScreen(): ReactNode {
  const query = useQuery(QuarantineGroupsDocument, {});
  return (
    <Page
      title="Quarantine"
      lead="What the sources sent that could not be published, by cause. Each is kept as it came."
    >
      <Loaded query={query} what="the quarantine">
        {({ admin: { quarantineGroups: groups } }) =>
          groups.length === 0 ? (
            <Empty title="The quarantine is empty">
              Nothing waits for you. See how the <Link href="?view=sources">sources</Link> are
              doing.
            </Empty>
          ) : (
            <div className="pair">
              {[...new Set(groups.map(({ cause }) => cause))].map((cause) => (
                <Section key={cause} title={CAUSES[cause].name} card>
                  <p className="muted">{CAUSES[cause].advice}</p>
                  <ul className="units">
                    {groups
                      .filter((group) => group.cause === cause)
                      .map(({ source, count }) => (
                        <li key={source}>
                          <Link href={hrefOf({ view: 'group', source, cause })}>
                            {counted(count, 'record')} from {source}
                          </Link>
                        </li>
                      ))}
                  </ul>
                </Section>
              ))}
            </div>
          )
        }
      </Loaded>
      {query.data && <Closed {...query.data.admin} />}
    </Page>
  );
}
