import { useRef, type ReactNode } from 'react';
import { SourcesDocument, type SourceReportFragment } from '../../api/operations.generated.js';
import { useQuery } from '../../api/use-query.js';
import { Page } from '../../ui/page.js';
import { Empty, Loaded } from '../../ui/states.js';
import { SourceCard } from './source-card.js';

const POLL_MS = { busy: 1500, idle: 15_000 };
/** A run is another process, and shows only once that has started. */
const START_MS = 30_000;

/** The cards keep their order while they change, so a failing one may be screens down. */
function Failing({ sources }: { sources: SourceReportFragment[] }): ReactNode {
  const names = sources.filter(({ health }) => health === 'FAILING').map(({ name }) => name);
  return names.length > 0 && <p className="message bad">Failing: {names.join(', ')}</p>;
}

export function SourcesScreen(): ReactNode {
  const startedAt = useRef(0);
  const query = useQuery(
    SourcesDocument,
    {},
    {
      refetchInterval: (data) =>
        Date.now() - startedAt.current < START_MS ||
        data?.admin.sources.some(({ runs }) => runs[0]?.status === 'RUNNING')
          ? POLL_MS.busy
          : POLL_MS.idle,
    },
  );
  const configurationError = query.data?.admin.configurationError;
  return (
    <Page
      title="Sources"
      lead="How each partner’s last runs went. A source is partial while something of it is quarantined, held or unreadable. This page keeps itself up to date."
    >
      {configurationError && (
        <p className="message bad">
          The last good version of sheaf.yaml stays in force, since the file has a mistake:{' '}
          {configurationError}
        </p>
      )}
      <Loaded query={query} what="the sources">
        {({ admin: { sources } }) =>
          sources.length === 0 ? (
            <Empty title="There are no sources yet">
              Declare one in <code>sheaf.yaml</code>, or run <code>sheaf import</code> or{' '}
              <code>sheaf harvest</code>.
            </Empty>
          ) : (
            <div className="stack tight">
              <Failing sources={sources} />
              {sources.map((source) => (
                <SourceCard
                  key={source.name}
                  source={source}
                  configurationError={configurationError}
                  onStart={() => (startedAt.current = Date.now())}
                />
              ))}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
