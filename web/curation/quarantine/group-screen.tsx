import type { ReactNode } from 'react';
import { QuarantineGroupDocument } from '../../api/operations.generated.js';
import { useQuery } from '../../api/use-query.js';
import { address, go, hrefOf } from '../../state/address.js';
import { joined } from '../../text/format.js';
import { Field, Form } from '../../ui/form.js';
import { Link } from '../../ui/link.js';
import { Page } from '../../ui/page.js';
import { Pager } from '../../ui/pager.js';
import { Empty, Loaded } from '../../ui/states.js';
import { CAUSES } from './causes.js';
import { Entries } from './entries.js';

const isCause = (name: string): name is keyof typeof CAUSES => Object.hasOwn(CAUSES, name);

export function GroupScreen(): ReactNode {
  const here = address.use();
  const named = here.get('cause') ?? '';
  const cause = isCause(named) ? named : undefined;
  const filter = { cause, source: here.get('source'), match: here.get('match') };
  const query = useQuery(QuarantineGroupDocument, { filter, after: here.get('after') });
  const back = <Link href="?view=quarantine">Back to the quarantine</Link>;
  return (
    <Page
      title={joined([cause ? CAUSES[cause].name : 'Quarantine', filter.source], ': ')}
      lead={cause && CAUSES[cause].advice}
    >
      <Form
        className="inline-form"
        onEnter={(entered) => go(hrefOf({ match: entered('match'), after: null }, here))}
      >
        <Field
          key={filter.match}
          label="Only faults that mention"
          name="match"
          defaultValue={filter.match ?? ''}
        />
        <button>Narrow</button>
      </Form>
      {/* While another list loads, the buttons would act on it under the old one's count. */}
      <Loaded query={query.loading ? { loading: true } : query} what="the entries" advice={back}>
        {({ admin: { quarantine, quarantineGroups } }) =>
          quarantine.nodes.length === 0 ? (
            <Empty title="No such entries are waiting">{back}</Empty>
          ) : (
            <div>
              <Entries
                key={here.toString()}
                entries={quarantine.nodes}
                filter={filter}
                groups={quarantineGroups}
              />
              <Pager next={quarantine.next} />
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
