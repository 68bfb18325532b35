import type { ReactNode } from 'react';
import { QuarantineGroupDocument, type QuarantineFilter } from '../../api/operations.generated.js';
import { useQuery, withoutPrevious } from '../../api/use-query.js';
import { address, go, hrefOf } from '../../state/address.js';
import { counted, joined } from '../../text/format.js';
import { Field, Form } from '../../ui/form.js';
import { Link } from '../../ui/link.js';
import { Page } from '../../ui/page.js';
import { Pager } from '../../ui/pager.js';
import { Empty, Loaded } from '../../ui/states.js';
import { CAUSES, STATUS_NAMES } from './causes.js';
import { Entries, totalOf } from './entries.js';
import { useTicks } from './ticks.js';

const isCause = (name: string): name is keyof typeof CAUSES => Object.hasOwn(CAUSES, name);

const CLOSED = ['DISCARDED', 'RESOLVED'] as const;

const FROM_THE_START = { after: null, revision: null };

/**
 * The links between pages carry the first page's revision of the quarantine. So the list does not
 * take in what a harvest brings while the curator reads it, and neither does an action on all of it.
 */
function Group({ group }: { group: QuarantineFilter }): ReactNode {
  const here = address.use();
  const ticks = useTicks();
  const written = here.get('revision') ?? '';
  const pinned = /^\d+$/.test(written) ? Number(written) : undefined;
  const query = useQuery(QuarantineGroupDocument, {
    group,
    filter: { ...group, revision: pinned },
    isPinned: pinned !== undefined,
    after: here.get('after'),
  });
  const back = <Link href="?view=quarantine">Back to the quarantine</Link>;
  return (
    // While another list loads, the buttons would act on it under the old one's count.
    <Loaded query={withoutPrevious(query)} what="the entries" advice={back}>
      {({ admin: { quarantine, quarantineGroups: groups, quarantineRevision, latest } }) => {
        const revision = pinned ?? quarantineRevision;
        const newer = totalOf(latest ?? groups) - totalOf(groups);
        return (
          <>
            {newer > 0 && (
              <p className="message warn">
                {counted(newer, 'entry has', 'entries have')} come or changed since you opened this
                list.{' '}
                <Link href={hrefOf(FROM_THE_START, here)} onClickCapture={ticks.clear}>
                  Show the list as it is now
                </Link>
              </p>
            )}
            {groups.length === 0 ? (
              <Empty
                title={group.status ? 'There are no such entries' : 'No such entries are waiting'}
              >
                {back}
              </Empty>
            ) : (
              <div>
                <Entries
                  entries={quarantine.nodes}
                  filter={{ ...group, revision }}
                  groups={groups}
                  ticks={ticks}
                />
                <Pager next={quarantine.next} keep={{ revision: String(revision) }} />
              </div>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

export function GroupScreen(): ReactNode {
  const here = address.use();
  const named = here.get('cause') ?? '';
  const cause = isCause(named) ? named : undefined;
  const status = CLOSED.find((each) => each === here.get('status'));
  const name = status ? `${STATUS_NAMES[status]} entries` : 'Quarantine';
  const group = { cause, status, source: here.get('source'), match: here.get('match') };
  return (
    <Page
      title={joined([(status ?? !cause) && name, cause && CAUSES[cause].name, group.source], ': ')}
      lead={status ? 'Reopen an entry to deal with it again.' : cause && CAUSES[cause].advice}
    >
      <Form
        className="inline-form"
        onEnter={(entered) => go(hrefOf({ match: entered('match'), ...FROM_THE_START }, here))}
      >
        <Field
          key={group.match}
          label="Only faults that mention"
          name="match"
          defaultValue={group.match ?? ''}
        />
        <button>Narrow</button>
      </Form>
      <Group key={JSON.stringify(group)} group={group} />
    </Page>
  );
}
