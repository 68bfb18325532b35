import type { ReactNode } from 'react';
import { request } from '../../api/client.js';
import { LiftDocument, type DecisionFragment } from '../../api/operations.generated.js';
import { storyHref } from '../../state/address.js';
import { by, inWords, joined, time } from '../../text/format.js';
import { Badge } from '../../ui/badge.js';
import { Link } from '../../ui/link.js';
import { ActionButton } from '../action-button.js';
import { ReasonField } from '../fields.js';
import { outcome } from './outcome.js';

function Ruling({ ruling, named }: { ruling: DecisionFragment; named?: boolean }): ReactNode {
  const { identifier: id, kind, inForce, until, liftedAt, conflict } = ruling;
  const name = kind === 'RIGHTS' ? 'Rights ruling' : inWords(kind);
  const record = joined([ruling.source, ruling.sourceIdentifier ?? id], ': ');
  const details = joined([ruling.statement, until && `Until ${time(until)}`, ruling.reason]);
  const made = `Made ${time(ruling.madeAt)}${by(ruling.author)}`;
  return (
    <li>
      <div>
        <p className="row">
          <strong>{name}</strong>
          {inForce ? (
            <Badge tone="warn">In force</Badge>
          ) : (
            <Badge tone="plain">{liftedAt ? 'Lifted' : 'Ended'}</Badge>
          )}
          {named && <Link href={storyHref(id)}>{record}</Link>}
        </p>
        <p>{details}</p>
        <p className="muted">
          {joined([
            made,
            liftedAt && `Lifted ${time(liftedAt)}${by(ruling.liftedBy)}`,
            ruling.liftReason,
          ])}
        </p>
        {conflict && (
          <p className="message warn">
            The partner now says: {conflict.partnerSays.join('; ') || 'nothing'}
          </p>
        )}
      </div>
      {inForce && (
        <ActionButton
          label="Lift"
          title={`Lift this ${name.toLowerCase()}`}
          effect={`The record goes back to what the partner sends, unless another ruling holds. ${kind === 'RIGHTS' ? 'If it is public only by this statement, it returns to the quarantine. ' : ''}The log keeps this ruling.`}
          act={(entered) =>
            outcome(
              'Lifted.',
              request(LiftDocument, { id, ruling: ruling.id, reason: entered('reason') }),
            )
          }
        >
          <p>
            <strong>{record}</strong>
            <br />
            {joined([made, details])}
          </p>
          <ReasonField />
        </ActionButton>
      )}
    </li>
  );
}

/** `named` says which record each ruling is about. */
export function RulingList(props: { rulings: DecisionFragment[]; named?: boolean }): ReactNode {
  return (
    <ul className="entries">
      {props.rulings.map((ruling) => (
        <Ruling key={ruling.id} ruling={ruling} named={props.named} />
      ))}
    </ul>
  );
}
