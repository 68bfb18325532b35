import type { Registry } from 'prom-client';

export type Dialect = 'prometheus' | 'openmetrics';

export const CONTENT_TYPES: Record<Dialect, string> = {
  prometheus: 'text/plain; version=0.0.4; charset=utf-8',
  openmetrics: 'application/openmetrics-text; version=1.0.0; charset=utf-8',
};

type Labels = Partial<Record<string, string | number>>;

/** What prom-client gives. Its own types call `type` a number and leave out `metricName`. */
interface Family {
  name: string;
  help: string;
  type: string;
  values: { value: number; labels: Labels; metricName?: string }[];
}

const escapeHelp = (text: string): string => text.replaceAll('\\', '\\\\').replaceAll('\n', '\\n');
const escapeLabel = (text: string): string => escapeHelp(text).replaceAll('"', '\\"');

function formatLabels(labels: Labels): string {
  const pairs = Object.keys(labels)
    .sort()
    .map((name) => `${name}="${escapeLabel(String(labels[name] ?? ''))}"`);
  return pairs.length > 0 ? `{${pairs.join(',')}}` : '';
}

function formatNumber(value: number): string {
  if (Math.abs(value) === Infinity) return value > 0 ? '+Inf' : '-Inf';
  return Number.isInteger(value) ? value.toFixed(1) : String(value);
}

/** The lines of each series, which a histogram or a summary has several of, by its labels. */
function seriesOf({ values }: Family, sampleName: string): Map<string, string[]> {
  const series = new Map<string, string[]>();
  for (const { value, labels, metricName = sampleName } of values) {
    const own = Object.entries(labels).filter(([name]) => name !== 'le' && name !== 'quantile');
    const key = formatLabels(Object.fromEntries(own));
    const line = `${metricName}${formatLabels(labels)} ${formatNumber(value)}`;
    series.set(key, [...(series.get(key) ?? []), line]);
  }
  return series;
}

/**
 * Writes a registry as Python's client does, which the repo handler's dashboards expect.
 * prom-client's own writer has no `_created` series, and fixes one dialect for each registry.
 */
export class Exposition {
  private created = new Map<string, number>();
  /** A series that the last scrape did not see was still zero then, so that is its start. */
  private lastScrape = Date.now() / 1000;

  constructor(
    private readonly registry: Registry,
    private readonly createdSeries: boolean,
  ) {}

  async write(dialect: Dialect): Promise<string> {
    const began = Date.now() / 1000;
    const families = (await this.registry.getMetricsAsJSON()) as unknown as Family[];
    const created = new Map<string, number>();
    const lines = families.flatMap((family) => this.linesOf(family, dialect, created));
    this.created = created;
    this.lastScrape = began;
    return `${[...lines, ...(dialect === 'openmetrics' ? ['# EOF'] : [])].join('\n')}\n`;
  }

  private linesOf(family: Family, dialect: Dialect, created: Map<string, number>): string[] {
    const open = dialect === 'openmetrics';
    const help = open ? escapeLabel(family.help) : escapeHelp(family.help);
    const heading = (name: string, type: string): string[] => [
      `# HELP ${name} ${help}`,
      `# TYPE ${name} ${type}`,
    ];
    const counter = family.type === 'counter';
    const stem = counter ? family.name.replace(/_total$/, '') : family.name;
    const sampleName = counter ? `${stem}_total` : stem;
    const lines = heading(open ? stem : sampleName, family.type);
    // OpenMetrics has `_created` inside its series; the older format, as a gauge of its own.
    const starts: string[] = open ? lines : [];
    for (const [labels, samples] of seriesOf(family, sampleName)) {
      lines.push(...samples);
      if (family.type === 'gauge' || !this.createdSeries) continue;
      const name = `${stem}_created${labels}`;
      const time = this.created.get(name) ?? this.lastScrape;
      created.set(name, time);
      starts.push(`${name} ${formatNumber(time)}`);
    }
    if (open || starts.length === 0) return lines;
    return [...lines, ...heading(`${stem}_created`, 'gauge'), ...starts];
  }
}
