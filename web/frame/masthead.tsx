import type { ReactNode } from 'react';
import { forgetPrivateAnswers } from '../api/use-query.js';
import { unsavedEdits } from '../state/unsaved-edits.js';
import { setToken, token } from '../state/token.js';
import { Link } from '../ui/link.js';
import type { Area } from './screens.js';
import { useSite } from './site.js';

const AREAS: [Area, string, string][] = [
  ['overview', 'Overview', '?'],
  ['search', 'Search', '?view=search'],
  ['curation', 'Curate', '?view=sources'],
];

function signOut(): void {
  if (unsavedEdits.size > 0 && !confirm('Sign out and lose your edits to XML?')) return;
  unsavedEdits.clear();
  setToken(undefined);
  forgetPrivateAnswers();
}

export function Masthead({ area }: { area?: Area }): ReactNode {
  const isCurator = token.use() !== undefined;
  return (
    <header className="masthead">
      <div className="page">
        <Link className="brand" href="?">
          <svg viewBox="0 0 32 32" aria-hidden="true">
            <rect width="32" height="32" rx="7" />
            <path d="M16 5v22M8 8c7 7 7 12 3 19M24 8c-7 7-7 12-3 19M11 19h10" />
          </svg>
          {useSite().repository.name}
        </Link>
        <nav className="tabs" aria-label="Main">
          {AREAS.map(([name, label, href]) => (
            <Link key={name} href={href} aria-current={name === area ? 'page' : undefined}>
              {label}
            </Link>
          ))}
          {isCurator && (
            <button className="quiet" onClick={signOut}>
              Sign out
            </button>
          )}
        </nav>
      </div>
    </header>
  );
}
