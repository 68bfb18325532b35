import type { ReactNode } from 'react';
import { request } from '../../api/client.js';
import { AcceptDeletionsDocument, HeldDeletionsDocument } from '../../api/operations.generated.js';
import { useQuery, withoutPrevious } from '../../api/use-query.js';
import { address, storyHref } from '../../state/address.js';
import { counted } from '../../text/format.js';
import { Link } from '../../ui/link.js';
import { Page } from '../../ui/page.js';
import { Pager } from '../../ui/pager.js';
import { Empty, Loaded } from '../../ui/states.js';
import { ActionButton } from '../action-button.js';
import { ReasonField } from '../fields.js';

function AcceptButton(props: { source: string; count: number; version: string }): ReactNode {
  const { source, count, version } = props;
  return (
    <ActionButton
      label="Accept the deletions"
      tone="danger"
      title={`Delete ${counted(count, 'record')} of ${source}`}
      effect="Each is deleted with any components, unless another source still has it. It comes back if the partner sends it again."
      act={async (entered) => {
        const variables = { source, version, reason: entered('reason') };
        const { acceptDeletions } = await request(AcceptDeletionsDocument, variables);
        return { text: `Deleted ${counted(acceptDeletions, 'record')}.` };
      }}
    >
      <ReasonField />
    </ActionButton>
  );
}

export function DeletionsScreen(): ReactNode {
  const here = address.use();
  const source = here.get('source') ?? '';
  const query = useQuery(HeldDeletionsDocument, { source, after: here.get('after') });
  const back = <Link href="?view=sources">Back to the sources</Link>;
  return (
    <Page
      title={`Held deletions: ${source}`}
      lead="The partner no longer has these. That may be an accident, so they stay until you accept it. One that comes again leaves this list."
    >
      <Loaded query={withoutPrevious(query)} what="the deletions" advice={back}>
        {({ admin: { heldDeletions: held } }) =>
          held.count === 0 ? (
            <Empty title="No deletions are held">{back}</Empty>
          ) : (
            <div>
              <div className="spread toolbar">
                <p>{counted(held.count, 'record')}</p>
                <AcceptButton source={source} count={held.count} version={held.version} />
              </div>
              <ul className="entries">
                {held.records.map(({ identifier, sourceIdentifier, title }) => (
                  <li key={sourceIdentifier}>
                    <div>
                      <Link href={storyHref(identifier)}>
                        <bdi>{title ?? sourceIdentifier}</bdi>
                      </Link>
                      <p className="muted">{sourceIdentifier}</p>
                    </div>
                  </li>
                ))}
              </ul>
              <Pager next={held.next} />
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
