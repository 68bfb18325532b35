import { Counter, Summary, type Registry } from 'prom-client';
import type { OaiResponse } from '../../facade/respond.js';

/** Anyone can send any User-Agent, and each one is a series for ever. */
const MOST_HARVESTERS = 200;
const MOST_AGENT_LENGTH = 200;

/** How the repo handler's dashboards spell an absent value. */
const NONE = 'None';

interface FinishedRequest {
  /** Its HTTP status was below 300, as it is for a protocol error too. */
  succeeded: boolean;
  userAgent: string | undefined;
  milliseconds: number;
  answered: OaiResponse['answered'];
}

/** The request metrics of the CESSDA repo handler, under its names. */
export function createRequestMetrics(registry: Registry): (request: FinishedRequest) => void {
  const registers = [registry];
  const counter = (name: string, help: string, labelNames: string[] = []): Counter =>
    new Counter({ name, help, labelNames, registers });
  const total = counter('requests_total', 'OAI-PMH requests answered');
  const perAgent = counter('requests_per_user_agent_total', 'OAI-PMH requests by User-Agent', [
    'harvester',
  ]);
  const successes = counter('requests_succeeded_total', 'OAI-PMH requests with a status below 300');
  const failures = counter(
    'requests_failed_total',
    'OAI-PMH requests with a status of 300 or more',
  );
  const duration = new Summary({
    name: 'requests_duration',
    help: 'Milliseconds taken by OAI-PMH requests that had no error',
    labelNames: ['verb', 'metadataPrefix'],
    percentiles: [],
    registers,
  });

  const harvesters = new Set<string>();
  const labelFor = (userAgent = NONE): string => {
    const label = userAgent.slice(0, MOST_AGENT_LENGTH);
    if (harvesters.size < MOST_HARVESTERS) harvesters.add(label);
    return harvesters.has(label) ? label : 'other';
  };

  return ({ succeeded, userAgent, milliseconds, answered }) => {
    total.inc();
    perAgent.inc({ harvester: labelFor(userAgent) });
    (succeeded ? successes : failures).inc();
    if (!answered) return;
    const { verb, metadataPrefix = NONE } = answered;
    duration.observe({ verb, metadataPrefix }, milliseconds);
  };
}
