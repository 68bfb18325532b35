import { useState, type ReactNode } from 'react';
import { request } from '../../api/client.js';
import {
  HarvestNowDocument,
  type SourceHealth,
  type SourceReportFragment,
} from '../../api/operations.generated.js';
import { searchHref } from '../../search/criteria.js';
import { hrefOf } from '../../state/address.js';
import type { Notice } from '../../state/notice.js';
import { duration, joined, number, time } from '../../text/format.js';
import { inConsoleWords } from '../../text/messages.js';
import { Badge, type Tone } from '../../ui/badge.js';
import { Check, type Entered } from '../../ui/form.js';
import { Link } from '../../ui/link.js';
import { OutsideLink } from '../../ui/outside-link.js';
import { ActionButton } from '../action-button.js';
import { DraftNotice } from '../drafts/draft-notice.js';
import { SourceChanges } from '../changes/source-changes.js';
import { Progress, Runs } from './runs.js';
import { Standing } from './standing.js';

const HEALTH: Record<SourceHealth, [Tone, string]> = {
  HEALTHY: ['good', 'Healthy'],
  PARTIAL: ['warn', 'Partial'],
  FAILING: ['bad', 'Failing'],
  RUNNING: ['plain', 'Running'],
  NEVER_RUN: ['plain', 'Never run'],
};

function scheduleOf({ every, fullEvery }: SourceReportFragment): string {
  if (!every) return fullEvery ? `In full every ${duration(fullEvery)}` : 'None';
  return `Every ${duration(every)}${fullEvery ? `, in full every ${duration(fullEvery)}` : ''}`;
}

interface Props {
  source: SourceReportFragment;
  /** The mistake in `sheaf.yaml`. */
  configurationError?: string | null;
  onStart: () => void;
}

export function SourceCard({ source, configurationError, onStart }: Props): ReactNode {
  const [wasStarted, setStarted] = useState(false);
  const { name, runs, quarantined, lastSuccessAt, pausedUntil } = source;
  const [tone, health] = HEALTH[source.health];
  const [latest] = runs;
  const harvest = async (entered: Entered): Promise<Notice> => {
    const full = entered('full') !== undefined;
    const { harvestNow } = await request(HarvestNowDocument, { source: name, full });
    setStarted(true);
    onStart();
    return { text: `A run of ${name} ${harvestNow ? 'has started' : 'is going already'}.` };
  };
  return (
    <section className="card section" aria-label={name}>
      <div className="spread">
        <div>
          <div className="row">
            <h2 dir="auto">{source.label ?? name}</h2>
            <Badge tone={tone}>{health}</Badge>
          </div>
          <p className="muted">
            {joined([
              source.label && name,
              ...(source.paths ?? []),
              source.url,
              source.prefix,
              source.set,
            ])}
          </p>
          {source.homepage && (
            <p>
              <OutsideLink url={source.homepage} />
            </p>
          )}
          {source.contact && <p className="muted">Contact: {source.contact}</p>}
        </div>
        {source.canHarvest && latest?.status !== 'RUNNING' && (
          <ActionButton
            label="Harvest now"
            title={`Harvest ${name}`}
            effect="Sheaf takes in what has changed since the last run. You can leave the page meanwhile."
            act={harvest}
          >
            <Check name="full">Read everything again, and notice what has gone</Check>
          </ActionButton>
        )}
      </div>
      <dl className="vitals">
        <div>
          <dt>{source.draft ? 'Records' : 'Public records'}</dt>
          <dd>
            <Link href={searchHref(source.draft ? { draft: name } : { source: name })}>
              {number(source.draft ? source.records : source.publicRecords)}
            </Link>
          </dd>
        </div>
        <div>
          <dt>In quarantine</dt>
          <dd>
            {quarantined > 0 ? (
              <Link href={hrefOf({ view: 'group', source: name })}>{number(quarantined)}</Link>
            ) : (
              'None'
            )}
          </dd>
        </div>
        <div>
          <dt>Last success</dt>
          <dd>{lastSuccessAt ? time(lastSuccessAt) : 'Never'}</dd>
        </div>
        <div>
          <dt>Schedule</dt>
          <dd>{scheduleOf(source)}</dd>
        </div>
      </dl>
      <Standing source={source} />
      {wasStarted && configurationError && (
        <p className="message bad">
          This run has the last good version of sheaf.yaml, since the file has a mistake:{' '}
          {configurationError}
        </p>
      )}
      {latest && (
        <p>
          <Link href={hrefOf({ view: 'report', source: name })}>Report on its records</Link>
        </p>
      )}
      {source.draft && <DraftNotice source={source} />}
      {pausedUntil && (
        <p className="message warn">
          The partner has asked for no requests before {time(pausedUntil)}.
        </p>
      )}
      {latest?.status === 'RUNNING' && <Progress run={latest} />}
      {latest?.error && <p className="message bad">{inConsoleWords(latest.error)}</p>}
      {latest && <SourceChanges source={name} kept={source.keptRuns} />}
      {latest && <Runs source={name} runs={runs} />}
    </section>
  );
}
