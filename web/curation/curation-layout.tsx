import type { ReactNode } from 'react';
import { CanCurateDocument } from '../api/operations.generated.js';
import { useQuery } from '../api/use-query.js';
import { hrefOf } from '../state/address.js';
import { token } from '../state/token.js';
import { Link } from '../ui/link.js';
import { Page } from '../ui/page.js';
import { Loaded } from '../ui/states.js';
import { SignIn } from './sign-in.js';

const TABS = {
  sources: 'Sources',
  quarantine: 'Quarantine',
  story: 'Find a record',
  rulings: 'Rulings',
  log: 'Log',
};

function SignedIn({ tab, children }: { tab: string; children: ReactNode }): ReactNode {
  const query = useQuery(CanCurateDocument, {});
  return (
    <>
      <div className="page curation-tabs">
        <nav className="tabs" aria-label="Curation">
          {Object.entries(TABS).map(([view, label]) => (
            <Link
              key={view}
              href={hrefOf({ view })}
              aria-current={view === tab ? 'page' : undefined}
            >
              {label}
            </Link>
          ))}
        </nav>
      </div>
      {query.data?.admin.canCurate === false ? (
        <Page title="This store cannot be curated">
          <p>
            Sheaf only reads a DocStore. To harvest, quarantine and take down here, move its records
            into Sheaf&rsquo;s own store with <code>sheaf copy</code>, and serve that.
          </p>
        </Page>
      ) : query.data ? (
        children
      ) : (
        <div className="page stack">
          <Loaded query={query} what="the curation screens">
            {() => null}
          </Loaded>
        </div>
      )}
    </>
  );
}

/** The frame of every screen that needs a token. */
export function CurationLayout(props: { tab: string; children: ReactNode }): ReactNode {
  return token.use() === undefined ? <SignIn /> : <SignedIn {...props} />;
}
