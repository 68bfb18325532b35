import type { ReactNode } from 'react';
import type { RecordState, StoryQuery } from '../../api/operations.generated.js';
import { hrefOf, recordHref } from '../../state/address.js';
import { joined, time } from '../../text/format.js';
import { Badge, type Tone } from '../../ui/badge.js';
import { Facts } from '../../ui/facts.js';
import { Link } from '../../ui/link.js';
import { Section } from '../../ui/section.js';
import { CAUSES, STATUS_NAMES } from '../quarantine/causes.js';
import { RuleButtons } from './rule-buttons.js';
import { RulingList } from './ruling-list.js';

const STATES: Record<RecordState, [Tone, string]> = {
  PUBLIC: ['good', 'Public'],
  QUARANTINED: ['warn', 'In quarantine'],
  EMBARGO: ['warn', 'Under embargo'],
  TAKEDOWN: ['bad', 'Taken down'],
  DELETED: ['plain', 'Deleted'],
  DRAFT: ['plain', 'In a draft'],
  SKIPPED: ['plain', 'Skipped by a rule'],
  UNLISTED: ['plain', 'Refused, and no longer listed'],
  INTERNAL: ['plain', 'Marked as internal'],
  UNDONE: ['plain', 'Undone'],
  DISCARDED: ['plain', 'Discarded'],
};

interface Props {
  explanation: StoryQuery['admin']['explain'];
  asked: string;
}

export function Story({ explanation, asked }: Props): ReactNode {
  const { identifier, title, state, story, rulings, inheritedRulings } = explanation;
  const [tone, label] = STATES[state];
  const deliveries = explanation.deliveries.map(
    ({ source, sourceIdentifier, run, corrected, wins }) =>
      joined([
        `${source}: ${sourceIdentifier}`,
        run && time(run.startedAt),
        corrected && 'corrected by a curator',
        !wins && 'a duplicate',
      ]),
  );
  const entries = explanation.quarantine.map(({ id, cause, status }) => (
    <Link href={hrefOf({ view: 'entry', id })}>
      {joined([CAUSES[cause].name, STATUS_NAMES[status]])}
    </Link>
  ));
  return (
    <>
      <section className="card section">
        <div className="row">
          <h2 dir="auto">{title ?? asked}</h2>
          <Badge tone={tone}>{label}</Badge>
        </div>
        <ul className="story">
          {story.map((sentence, at) => (
            <li key={at}>{sentence}</li>
          ))}
        </ul>
        <Facts
          facts={[
            ['Our identifier', [identifier]],
            ['Sent by', deliveries],
            ['Quarantine', entries],
          ]}
        />
        <div className="row">
          <RuleButtons
            // A record that has never left the quarantine has no identifier of ours yet.
            record={{ id: identifier ?? explanation.quarantine[0]?.id ?? asked }}
            version={explanation.version}
            isDown={rulings.some(({ kind, inForce }) => inForce && kind === 'TAKEDOWN')}
          />
          {identifier && state === 'PUBLIC' && (
            <Link href={recordHref(identifier)}>See its public page</Link>
          )}
          {identifier && state === 'DRAFT' && (
            <Link
              href={hrefOf({
                view: 'record',
                id: identifier,
                draft: explanation.deliveries[0]?.source,
              })}
            >
              See it as it would appear
            </Link>
          )}
        </div>
      </section>
      {rulings.length > 0 && (
        <Section title="Its rulings">
          <RulingList rulings={rulings.toReversed()} />
        </Section>
      )}
      {inheritedRulings.length > 0 && (
        <Section title="Rulings on the units above it">
          <RulingList rulings={inheritedRulings} named />
        </Section>
      )}
    </>
  );
}
