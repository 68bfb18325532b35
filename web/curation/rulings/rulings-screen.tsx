import type { ReactNode } from 'react';
import { RulingsDocument, type RulingFilter } from '../../api/operations.generated.js';
import { useQuery } from '../../api/use-query.js';
import { address, go, hrefOf } from '../../state/address.js';
import { Select } from '../../ui/form.js';
import { Link } from '../../ui/link.js';
import { Page } from '../../ui/page.js';
import { Pager } from '../../ui/pager.js';
import { Empty, Loaded } from '../../ui/states.js';
import { RulingList } from './ruling-list.js';

const CHOICES: [value: string, label: string, filter: RulingFilter][] = [
  ['', 'All', {}],
  ['in-force', 'In force', { inForce: true }],
  ['conflicts', 'Contradicted by the partner', { conflicts: true }],
];

export function RulingsScreen(): ReactNode {
  const here = address.use();
  const [show = '', , filter] = CHOICES.find(([value]) => value === here.get('show')) ?? [];
  const source = here.get('source');
  const query = useQuery(RulingsDocument, {
    filter: { ...filter, source },
    after: here.get('after'),
  });
  return (
    <Page
      title={source ? `Rulings: ${source}` : 'Rulings'}
      lead="Takedowns, embargoes and rights that curators have set, newest first."
    >
      <div className="inline-form">
        <Select
          label="Show"
          value={show}
          onChange={({ target }) =>
            go(hrefOf({ view: 'rulings', source, show: target.value || null }))
          }
        >
          {CHOICES.map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
      </div>
      <Loaded query={query} what="the rulings">
        {({ admin: { rulings } }) =>
          rulings.nodes.length === 0 ? (
            <Empty title="There are no such rulings">
              To make one, <Link href="?view=story">find the record</Link>.
            </Empty>
          ) : (
            <div>
              <RulingList rulings={rulings.nodes} named />
              <Pager next={rulings.next} />
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
