import { METADATA_TIERS, REPORTED_FIELDS } from '../../model/report.js';
import type {
  PortalReport,
  Report,
  SourceReport,
  TierCounts,
  ValueCount,
} from '../../model/report.js';
import { counted, countOf, number, percent, summaryOf, verdictOf } from '../wording.js';
import { markup, type Markup } from './markup.js';
import { STYLE } from './style.js';

interface Bar {
  label: string;
  count: number;
  /** In place of the count and its share. */
  figure?: string;
  note?: string;
}

/** A table with a bar in each row, which is its own text alternative. */
function barChart(caption: string, bars: Bar[], total: number, kind = 'plain'): Markup | false {
  const rows = bars.map(({ label, count, figure, note }) => {
    const width = total === 0 ? '0' : ((100 * count) / total).toFixed(1);
    return markup`<tr><th scope="row"><bdi>${label}</bdi>${note && markup`<small>${note}</small>`}</th>
<td class="count">${figure ?? `${number(count)} (${percent(count, total)})`}</td>
<td><svg aria-hidden="true"><rect width="${width}%" height="100%"/></svg></td></tr>\n`;
  });
  return (
    bars.length > 0 &&
    markup`<table class="${kind}"><caption>${caption}</caption>\n${rows}</table>\n`
  );
}

const suchAs = (examples: string[]): string => `Such as ${examples.join(', ')}`;

const valueBar = (each: ValueCount): Bar => ({
  label: each.value,
  count: each.count,
  figure: countOf(each),
  note: suchAs(each.examples),
});

function sourceSections({ fields, records, suggestions }: SourceReport): Markup {
  const coverage = REPORTED_FIELDS.map((name) => ({ label: name, count: fields[name].count }));
  const details = REPORTED_FIELDS.filter((name) => fields[name].count > 0).map((name) => {
    const { count, top, inDoubt } = fields[name];
    // Where no value is shared, a few show what they look like.
    const isVaried = top[0]?.count === 1;
    const shown = (isVaried ? top.slice(0, 3) : top).map(valueBar);
    const doubted = `Could not be read in ${counted(inDoubt.count, 'record')}`;
    return markup`<h3>${name}</h3>
${barChart(isVaried ? 'Some values' : 'The commonest values', shown, count)}${barChart(doubted, inDoubt.top.map(valueBar), count, 'doubt')}`;
  });
  const mends = suggestions.map(
    ({ problem, advice, yaml }) =>
      markup`<li><p><strong>${problem}</strong> ${advice}</p>${yaml && markup`<pre>${yaml}</pre>`}</li>\n`,
  );
  return markup`<h2>Fields</h2>
${barChart('The records that have each field', coverage, records)}
<h2>Values</h2>
${details}
<h2>Most worth mending</h2>
${mends.length > 0 ? markup`<p>Each can be mended in the records themselves, or by the aggregator with the rule that is shown. Words in capitals are to be filled in.</p><ol>${mends}</ol>` : markup`<p>Nothing was found to mend.</p>`}`;
}

function portalSections(report: PortalReport): Markup {
  const { records, accepted, reasons, tiers, tierMeasures = [] } = report;
  const outcomes = [
    { label: 'Accepted', count: accepted },
    { label: 'Refused', count: records - accepted },
  ];
  const refusals = reasons.map(({ message, count, examples, mend }) => ({
    label: message,
    count,
    note: `${suchAs(examples)}. ${mend}`,
  }));
  const tierChart = (caption: string, counts: TierCounts): Markup | false =>
    barChart(
      caption,
      METADATA_TIERS.map((tier) => ({ label: `Tier ${tier}`, count: counts[tier] })),
      accepted,
    );
  return markup`${barChart(verdictOf(report), outcomes, records)}
${reasons.length > 0 && markup`<h2>Reasons</h2>${barChart('A record may have several', refusals, records, 'doubt')}`}
${tiers && accepted > 0 && markup`<h2>Metadata tiers</h2>${tierChart('The lowest of three measures', tiers)}`}
${tierMeasures.map((each) => markup`<h3>${each.measure}</h3>${tierChart(each.mend, each.tiers)}`)}`;
}

/** A report as one page that loads nothing, runs nothing and links to nothing. */
export function reportAsPage(report: Report): string {
  const title = `Report on ${report.source}${'portal' in report ? `: ${report.portalLabel}` : ''}`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
${STYLE}
</head>
<body>
<main>
<h1>${title}</h1>
<p>${summaryOf(report)}</p>
${'portal' in report ? portalSections(report) : sourceSections(report)}
</main>
<footer>Made by Sheaf at ${report.madeAt}. A count that ends in + is a lower bound.</footer>
</body>
</html>
`.html;
}
