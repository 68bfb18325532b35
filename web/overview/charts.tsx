import type { ReactNode } from 'react';
import type { CountsFragment, OverviewQuery } from '../api/operations.generated.js';
import { searchHref } from '../search/criteria.js';
import { Section } from '../ui/section.js';
import { BarChart } from './bar-chart.js';
import { YearChart } from './year-chart.js';

function FacetChart(props: { title: string; name: string; counts?: CountsFragment }): ReactNode {
  const { title, name, counts } = props;
  if (!counts?.values.length) return null;
  const bars = counts.values.map(({ value, label, count }) => ({
    label,
    count,
    href: searchHref({ [name]: value ?? '' }),
    unknown: value === null,
  }));
  return (
    <Section title={title} card>
      <BarChart bars={bars} more={counts.totalCount - bars.length} />
    </Section>
  );
}

export function Charts({ records, sources, years }: OverviewQuery): ReactNode {
  if (!years) {
    const values = sources
      .map(({ name, recordCount }) => ({ value: name, label: name, count: recordCount }))
      .sort((a, b) => b.count - a.count);
    const counts = { values, totalCount: values.length };
    return (
      <>
        <FacetChart title="Records by source" name="source" counts={counts} />
        <p className="muted">
          This catalogue&rsquo;s store cannot count by year, language or rights. Its operator can
          have those charts by moving to Sheaf&rsquo;s own store with <code>sheaf copy</code>.
        </p>
      </>
    );
  }
  const bySource = records.source && {
    ...records.source,
    values: records.source.values.map((each) => ({
      ...each,
      label: sources.find(({ name }) => name === each.value)?.label ?? each.label,
    })),
  };
  return (
    <div className="pair">
      <FacetChart title="Records by source" name="source" counts={bySource} />
      <Section title="Records by year" card>
        <YearChart groups={years.groups} />
      </Section>
      <FacetChart
        title="Records by language of description"
        name="descriptionLanguage"
        counts={records.descriptionLanguage}
      />
      <FacetChart title="Records by rights" name="rights" counts={records.rights} />
    </div>
  );
}
