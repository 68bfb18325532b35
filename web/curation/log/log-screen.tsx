import type { ReactNode } from 'react';
import { LogDocument, type LogQuery } from '../../api/operations.generated.js';
import { useQuery } from '../../api/use-query.js';
import { address, go, hrefOf, storyHref } from '../../state/address.js';
import { joined, time } from '../../text/format.js';
import { AddressField } from '../../ui/address-field.js';
import { Form } from '../../ui/form.js';
import { Link } from '../../ui/link.js';
import { Page } from '../../ui/page.js';
import { Pager } from '../../ui/pager.js';
import { Empty, Loaded } from '../../ui/states.js';

type Entry = LogQuery['admin']['log']['nodes'][number];

/** Where what was done can be seen, and taken back. */
function hrefFor({ action, identifier, source }: Entry): string | undefined {
  if (identifier) return storyHref(identifier);
  if (action === 'DISCARD') return hrefOf({ view: 'group', source, status: 'DISCARDED' });
  if (action === 'CORRECTION') return hrefOf({ view: 'group', source, status: 'RESOLVED' });
  return undefined;
}

function Line({ entry }: { entry: Entry }): ReactNode {
  const { summary, reason, author, source, at } = entry;
  const href = hrefFor(entry);
  return (
    <li>
      <div>
        <p>{href ? <Link href={href}>{summary}</Link> : summary}</p>
        {reason && <p dir="auto">{reason}</p>}
        <p className="muted">{joined([author && `By ${author}`, source, time(at)])}</p>
      </div>
    </li>
  );
}

export function LogScreen(): ReactNode {
  const here = address.use();
  const filter = { author: here.get('author'), source: here.get('source') };
  const query = useQuery(LogDocument, { filter, after: here.get('after') });
  const curator = query.data?.admin.curator;
  return (
    <Page
      title="Log"
      lead={joined(['Who did what, newest first.', curator && `You are “${curator}” here.`], ' ')}
    >
      <Form
        className="inline-form"
        onEnter={(entered) =>
          go(hrefOf({ view: 'log', author: entered('author'), source: entered('source') }))
        }
      >
        <AddressField label="Curator" name="author" />
        <AddressField label="Source" name="source" />
        <button>Narrow</button>
      </Form>
      <Loaded query={query} what="the log">
        {({ admin: { log } }) =>
          log.nodes.length === 0 ? (
            <Empty title="The log has no such entries">
              Rulings, corrections, discards, publications and undos are noted here.
            </Empty>
          ) : (
            <div>
              <ul className="entries">
                {log.nodes.map((entry) => (
                  <Line key={entry.id} entry={entry} />
                ))}
              </ul>
              <Pager next={log.next} />
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
