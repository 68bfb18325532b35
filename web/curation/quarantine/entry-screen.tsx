import type { ReactNode } from 'react';
import {
  QuarantineEntryDocument,
  type QuarantineEntryQuery,
} from '../../api/operations.generated.js';
import { useQuery } from '../../api/use-query.js';
import { address, hrefOf, storyHref } from '../../state/address.js';
import { unsavedEdits } from '../../state/unsaved-edits.js';
import { time } from '../../text/format.js';
import { Facts } from '../../ui/facts.js';
import { Link } from '../../ui/link.js';
import { Page } from '../../ui/page.js';
import { Section } from '../../ui/section.js';
import { Loaded } from '../../ui/states.js';
import { CAUSES } from './causes.js';
import { CorrectButton } from './correct-button.js';
import { closingOf, nameOf } from './entries.js';
import { FaultList } from './fault-list.js';
import { RawRecord } from './raw-record.js';
import { ReopenButton, Resolutions } from './resolutions.js';

function Entry({ entry }: { entry: QuarantineEntryQuery['admin']['quarantineEntry'] }): ReactNode {
  const { id, source, cause, status, faults, raw, rawIsCut, revision } = entry;
  const filter = { ids: [id], source, revision };
  const isOpen = status === 'OPEN';
  return (
    <>
      <div className="stack tight">
        <FaultList faults={faults} />
        {!isOpen && (
          <p>
            {status === 'UNLISTED'
              ? 'The partner no longer lists this record.'
              : `This entry has been ${status.toLowerCase()}.`}{' '}
            <Link href={storyHref(id)}>See what became of the record</Link>.
          </p>
        )}
        {(status === 'DISCARDED' || status === 'RESOLVED') && (
          <div className="row">
            <ReopenButton filter={{ ...filter, status }} count={1} />
          </div>
        )}
        {(isOpen || unsavedEdits.has(id)) && (
          <div className="row">
            {isOpen && <Resolutions filter={filter} count={1} lacksRights={cause === 'RIGHTS'} />}
            {!rawIsCut && <CorrectButton entry={entry} />}
          </div>
        )}
      </div>
      <Facts
        facts={[
          [
            'Group',
            [
              <Link href={hrefOf({ view: 'group', source, cause })}>
                {CAUSES[cause].name}: {source}
              </Link>,
            ],
          ],
          ['Partner’s identifier', [entry.identifier]],
          ['Came from', [entry.place]],
          ['First seen', [time(entry.firstSeenAt)]],
          ['Last seen', [time(entry.lastSeenAt)]],
          ['Closed', [closingOf(entry)]],
        ]}
      />
      {entry.correction && (
        <Section title="The correction that is stored">
          <RawRecord raw={entry.correction} faults={[]} />
        </Section>
      )}
      <Section title={rawIsCut ? 'The start of the record, as it came' : 'The record as it came'}>
        <RawRecord raw={raw} faults={faults} />
      </Section>
    </>
  );
}

export function EntryScreen(): ReactNode {
  const query = useQuery(QuarantineEntryDocument, { id: address.use().get('id') ?? '' });
  const entry = query.data?.admin.quarantineEntry;
  const back = <Link href="?view=quarantine">Back to the quarantine</Link>;
  return (
    <Page title={entry ? nameOf(entry) : 'Quarantine entry'}>
      <Loaded query={query} what="the entry" advice={back}>
        {({ admin }) => <Entry entry={admin.quarantineEntry} />}
      </Loaded>
    </Page>
  );
}
