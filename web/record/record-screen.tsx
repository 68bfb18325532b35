import type { ReactNode } from 'react';
import { RecordDocument } from '../api/operations.generated.js';
import { useQuery } from '../api/use-query.js';
import { address, storyHref } from '../state/address.js';
import { time } from '../text/format.js';
import { Link } from '../ui/link.js';
import { Page } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { RecordPage } from './record-page.js';

function Absent({ id, title, why }: { id: string; title: string; why: string }): ReactNode {
  return (
    <Page title={title} lead={why}>
      <p>
        <Link href="?view=search">Search the catalogue</Link> for another. A curator can{' '}
        <Link href={storyHref(id)}>see what became of it</Link>.
      </p>
    </Page>
  );
}

export function RecordScreen(): ReactNode {
  const id = address.use().get('id') ?? '';
  const query = useQuery(RecordDocument, { id });
  const record = query.data?.record;
  if (record?.deleted) {
    const why = `It has not been public since ${time(record.datestamp)}.`;
    return <Absent id={id} title="This record has been withdrawn" why={why} />;
  }
  if (record) return <RecordPage record={record} />;
  if (query.data) {
    const why = 'No public record has this identifier. Check that the address is whole.';
    return <Absent id={id} title="There is no such record" why={why} />;
  }
  return (
    <div className="page stack">
      <Loaded query={query} what="the record">
        {() => null}
      </Loaded>
    </div>
  );
}
