import { Counter, Gauge, type Registry } from 'prom-client';
import { gatherHealth, type SourceHealth } from '../../ingest/run/status.js';
import { noCounts, OUTCOMES } from '../../model/run.js';
import type { RunTally } from '../../store/backend.js';
import type { WriteStore } from '../../publishing/write-store.js';
import { endsWithin } from '../../server/ends-within.js';

const ENDINGS = ['complete', 'partial', 'failed'] as const;
const STATES = ['running', ...ENDINGS, 'died'] as const;
const TIMEOUT_MS = 2000;

type Figures = SourceHealth & { tallies: RunTally[] };
type Series = [labels: Record<string, string>, value: number | undefined];

async function readFigures(store: WriteStore): Promise<Figures[]> {
  const tallies = await store.tables.runTallies();
  const figures: Figures[] = [];
  for (const source of await store.tables.sources()) {
    // Anyone may read the metrics.
    if (source.removed || source.isDraft) continue;
    const own = tallies.filter(({ sourceId }) => sourceId === source.id);
    figures.push({ ...(await gatherHealth(store, source)), tallies: own });
  }
  return figures;
}

/** Runs are other processes, so these are read from the store. While it is down they are absent. */
export function registerRunMetrics(store: WriteStore, registry: Registry): void {
  // One reading serves all the metrics of a scrape.
  let pending: Promise<Figures[]> | undefined;
  const current = async (): Promise<Figures[]> => {
    const reading = (pending ??= readFigures(store)
      .catch(() => [])
      .finally(() => (pending = undefined)));
    return (await endsWithin(TIMEOUT_MS, reading)) ? reading : [];
  };
  const register = (
    Kind: typeof Gauge | typeof Counter,
    name: string,
    help: string,
    labelNames: string[],
    seriesOf: (source: Figures) => Series[],
  ): void => {
    const metric: Gauge | Counter = new Kind({
      name,
      help,
      labelNames: ['source', ...labelNames],
      registers: [registry],
      async collect(): Promise<void> {
        const sources = await current();
        metric.reset();
        for (const source of sources) {
          for (const [labels, value] of seriesOf(source)) {
            if (value !== undefined) metric.inc({ source: source.name, ...labels }, value);
          }
        }
      },
    });
  };

  register(Counter, 'sheaf_runs_total', 'Runs that have ended', ['status'], ({ tallies }) =>
    ENDINGS.map((status) => [
      { status },
      tallies.find((each) => each.status === status)?.count ?? 0,
    ]),
  );
  register(
    Gauge,
    'sheaf_source_last_success_timestamp_seconds',
    'When an import or harvest last reached its end; 0 for never',
    [],
    ({ lastSuccess }) => [[{}, lastSuccess ?? 0]],
  );
  register(
    Gauge,
    'sheaf_source_last_run_state',
    '1 for the state of the last run',
    ['state'],
    ({ runs: [last] }) => STATES.map((state) => [{ state }, last && Number(last.status === state)]),
  );
  register(
    Gauge,
    'sheaf_source_last_run_records',
    'Records of the last run, by outcome',
    ['outcome'],
    ({ runs: [last] }) =>
      OUTCOMES.map((outcome) => [{ outcome }, last && { ...noCounts(), ...last.counts }[outcome]]),
  );
  register(
    Gauge,
    'sheaf_source_quarantined_records',
    'Open quarantine entries',
    [],
    ({ quarantined }) => [[{}, quarantined]],
  );
}
