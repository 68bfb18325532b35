import { useId, useState, type ReactNode } from 'react';
import { request } from '../../api/client.js';
import { RekeyDocument, type RekeyMutation } from '../../api/operations.generated.js';
import { useAction } from '../../api/use-action.js';
import { address, storyHref } from '../../state/address.js';
import type { Notice } from '../../state/notice.js';
import { counted, inWords, number } from '../../text/format.js';
import { Form, Select, type Entered } from '../../ui/form.js';
import { Link } from '../../ui/link.js';
import { Page } from '../../ui/page.js';
import { Section } from '../../ui/section.js';
import { Empty, ActionError } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { ActionButton } from '../action-button.js';
import { ReasonField } from '../fields.js';

const TABLE = 'table';

/** The fields that can tell one record from all others. */
const WAYS = {
  identifiers: 'Their identifiers, such as a DOI or an inventory number',
  landingPage: 'Their landing page',
  links: 'Their links',
  media: 'Their media',
  titles: 'Their titles',
  [TABLE]: 'A table of old and new identifiers',
};

interface Plan {
  order: { source: string; by?: string; map?: string };
  found: RekeyMutation['rekeySource'];
}

const firstOf = (shown: unknown[], count: number): string =>
  count > shown.length ? `, of which the first ${number(shown.length)}` : '';

function Findings({ found }: Pick<Plan, 'found'>): ReactNode {
  const { pairs, pairCount, refused, refusedCount, rulingsLeft } = found;
  return (
    <>
      {rulingsLeft.length > 0 && (
        <Section title="Rulings that found no successor">
          <p>They stay with the old records. Rule again on the new ones, if they have come.</p>
          <ul>
            {rulingsLeft.map(({ id, identifier, sourceIdentifier, kind, reason }) => (
              <li key={id}>
                <Link href={storyHref(identifier)}>{sourceIdentifier ?? identifier}</Link>:{' '}
                {inWords(kind)}
                {reason && ` (${reason})`}
              </li>
            ))}
          </ul>
        </Section>
      )}
      {refusedCount > 0 && (
        <Section title={`${number(refusedCount)} in doubt${firstOf(refused, refusedCount)}`}>
          <Table label="In doubt" columns={['Old', 'Perhaps', 'Why it is refused']}>
            {refused.map(({ from, candidates, reason }, at) => (
              <tr key={at}>
                <td>{from}</td>
                <td>{candidates.join(', ')}</td>
                <td>{reason}</td>
              </tr>
            ))}
          </Table>
        </Section>
      )}
      {pairCount === 0 ? (
        <Empty title="No pair was found">
          To pair by a field, the new records must have come, in a later run than the old.
        </Empty>
      ) : (
        <Section title={`${counted(pairCount, 'pair')}${firstOf(pairs, pairCount)}`}>
          <Table label="Pairs" columns={['Old', 'New']}>
            {pairs.map(({ from, to }) => (
              <tr key={from}>
                <td>{from}</td>
                <td>{to}</td>
              </tr>
            ))}
          </Table>
        </Section>
      )}
    </>
  );
}

function FollowButton({ order, found, onDone }: Plan & { onDone: () => void }): ReactNode {
  const act = async (entered: Entered): Promise<Notice> => {
    const confirmed = { dryRun: false, ifVersion: found.version, reason: entered('reason') };
    const { rekeySource } = await request(RekeyDocument, { ...order, ...confirmed });
    return {
      text: `Followed ${counted(rekeySource.pairCount, 'record')} to the new identifiers.`,
      warnings: rekeySource.rulingsLeft.map(
        ({ kind, sourceIdentifier, identifier }) =>
          `${inWords(kind)} of ${sourceIdentifier ?? identifier} found no successor.`,
      ),
    };
  };
  return (
    <div className="row">
      <ActionButton
        label="Follow the pairs"
        title={`Follow ${counted(found.pairCount, 'pair')}`}
        effect="Each record keeps its public identifier and its rulings, and is from now on what the partner sends under the new identifier. This cannot be undone."
        tone="primary"
        act={act}
        onDone={onDone}
      >
        <ReasonField />
      </ActionButton>
    </div>
  );
}

function Rekey({ source }: { source: string }): ReactNode {
  const [way, setWay] = useState('identifiers');
  const [plan, setPlan] = useState<Plan>();
  const { run, busy, error } = useAction();
  const id = useId();
  const find = async (entered: Entered): Promise<undefined> => {
    setPlan(undefined);
    const order = way === TABLE ? { source, map: entered('map') ?? '' } : { source, by: way };
    const { rekeySource } = await request(RekeyDocument, { ...order, dryRun: true });
    setPlan({ order, found: rekeySource });
  };
  return (
    <>
      <Form
        className="stack tight"
        onEnter={(entered) => void run(() => find(entered))}
        onChange={() => setPlan(undefined)}
      >
        <Select
          label="Pair old and new records by"
          value={way}
          onChange={({ target }) => setWay(target.value)}
        >
          {Object.entries(WAYS).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
        {way === TABLE && (
          <div className="field">
            <label htmlFor={id}>The old identifier and the new, one pair to a line</label>
            <textarea id={id} name="map" required spellCheck={false} />
          </div>
        )}
        <div className="row">
          <button aria-disabled={busy}>{busy ? 'Working…' : 'Show the pairs'}</button>
        </div>
        <ActionError error={error} />
      </Form>
      {plan && plan.found.pairCount > 0 && (
        <FollowButton {...plan} onDone={() => setPlan(undefined)} />
      )}
      {plan && <Findings found={plan.found} />}
    </>
  );
}

export function RekeyScreen(): ReactNode {
  const source = address.use().get('source') ?? '';
  return (
    <Page
      title={`New identifiers in ${source}`}
      lead="When a partner changes platform, its records come under new identifiers. Pair them with the old, so that public identifiers and rulings follow. Nothing changes until you confirm the pairs."
    >
      <Rekey key={source} source={source} />
    </Page>
  );
}
