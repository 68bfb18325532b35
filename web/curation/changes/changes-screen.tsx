import type { ReactNode } from 'react';
import {
  ChangesDocument,
  type ChangesQuery,
  type KeptRunFragment,
} from '../../api/operations.generated.js';
import { useQuery } from '../../api/use-query.js';
import { address, storyHref } from '../../state/address.js';
import { counted, inWords, number, time } from '../../text/format.js';
import { Badge } from '../../ui/badge.js';
import { Link } from '../../ui/link.js';
import { Page } from '../../ui/page.js';
import { PartnerText } from '../../ui/partner-text.js';
import { Section } from '../../ui/section.js';
import { Loaded } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { changesHref } from './source-changes.js';
import { UndoButton } from './undo-button.js';

type Diff = ChangesQuery['admin']['diff'];

const COUNTS = ['created', 'updated', 'deleted', 'quarantined'] as const;

function RecordLink({ source, id }: { source: string; id: string }): ReactNode {
  return <Link href={storyHref(id, source)}>{id}</Link>;
}

function Values({ values }: { values: string[] }): ReactNode {
  if (values.length === 0) return <span className="muted">None</span>;
  return values.map((value, at) => (
    <div key={at}>
      <PartnerText>{value}</PartnerText>
    </div>
  ));
}

function FieldChanges({
  source,
  changes,
}: {
  source: string;
  changes: Diff['fields'][number];
}): ReactNode {
  const { field, changed, emptied, examples } = changes;
  const name = inWords(field.replace(/[A-Z]/g, '_$&'));
  return (
    <Section title={name}>
      <p>
        Changed in {counted(changed, 'record')}
        {emptied > 0 && `, and emptied in ${number(emptied)}`}.
      </p>
      <Table label={`Examples of ${name.toLowerCase()}`} columns={['Record', 'Before', 'After']}>
        {examples.map(({ identifier, before, after }, at) => (
          <tr key={at}>
            <td>
              <RecordLink source={source} id={identifier} />
            </td>
            <td>
              <Values values={before} />
            </td>
            <td>
              <Values values={after} />
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}

function Examples(props: {
  title: string;
  source: string;
  examples: Diff['createdExamples'];
}): ReactNode {
  const { title, source, examples } = props;
  return (
    examples.length > 0 && (
      <Section title={title}>
        <ul>
          {examples.map((each) => (
            <li key={each.identifier}>
              <RecordLink source={source} id={each.identifier} />{' '}
              <PartnerText>{each.title}</PartnerText>
            </li>
          ))}
        </ul>
      </Section>
    )
  );
}

function UndoBadge({ kept }: { kept: KeptRunFragment }): ReactNode {
  if (kept.undo === 'DONE') return <Badge tone="plain">Undone</Badge>;
  if (kept.undo === 'INTERRUPTED') return <Badge tone="bad">Undo interrupted</Badge>;
  return kept.warnings.length > 0 && <Badge tone="warn">Warned</Badge>;
}

function KeptRuns({ source, runs }: { source: string; runs: KeptRunFragment[] }): ReactNode {
  return (
    <Section title="Runs that are kept">
      <Table
        label="Runs that are kept"
        columns={['Run', 'Started', ...COUNTS.map(inWords), 'State']}
      >
        {runs.map((kept) => (
          <tr key={kept.run} className="unbroken">
            <td>
              <Link href={changesHref(source, kept.run)}>Run {kept.run}</Link>
            </td>
            <td>{time(kept.startedAt)}</td>
            {COUNTS.map((name) => (
              <td key={name}>{number(kept[name])}</td>
            ))}
            <td>
              <UndoBadge kept={kept} />
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}

function Summary({ source, diff }: { source: string; diff: Diff }): ReactNode {
  const { run, kind, startedAt, warnings, reinterpreted, keptUntil, undoneAt } = diff;
  return (
    <section className="card section" aria-label={`Run ${run}`}>
      <div className="spread">
        <div>
          <div className="row">
            <h2>Run {run}</h2>
            <UndoBadge kept={diff} />
          </div>
          <p className="muted">
            {inWords(kind)}, {time(startedAt)}.{undoneAt && ` Undone ${time(undoneAt)}.`}
            {keptUntil && ` Kept until ${time(keptUntil)} at least.`}
          </p>
        </div>
        {diff.undo !== 'DONE' && <UndoButton source={source} kept={diff} />}
      </div>
      <dl className="vitals">
        {COUNTS.map((name) => (
          <div key={name}>
            <dt>{inWords(name)}</dt>
            <dd>{number(diff[name])}</dd>
          </div>
        ))}
      </dl>
      {warnings.length > 0 && (
        <p className="message warn">It looks like an accident: {warnings.join('; ')}.</p>
      )}
      {reinterpreted > 0 && (
        <p>
          {counted(reinterpreted, 'record')} changed with the source’s settings. An undo leaves
          those alone.
        </p>
      )}
    </section>
  );
}

export function ChangesScreen(): ReactNode {
  const parameters = address.use();
  const source = parameters.get('source') ?? '';
  const query = useQuery(ChangesDocument, {
    source,
    run: Number(parameters.get('run')) || undefined,
  });
  return (
    <Page title={`Changes to ${source}`} lead="What a run did, by field, and how to take it back.">
      <Loaded query={query} what="the changes">
        {({ admin: { diff, sources } }) => (
          <>
            <Summary source={source} diff={diff} />
            {diff.fields.map((changes) => (
              <FieldChanges key={changes.field} source={source} changes={changes} />
            ))}
            <Examples title="Among the created" source={source} examples={diff.createdExamples} />
            <Examples title="Among the deleted" source={source} examples={diff.deletedExamples} />
            <KeptRuns
              source={source}
              runs={sources.find(({ name }) => name === source)?.keptRuns ?? []}
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}
