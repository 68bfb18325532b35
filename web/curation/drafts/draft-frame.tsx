import type { ReactNode } from 'react';
import { PreviewedDraft } from '../../state/previewed-draft.js';
import { token } from '../../state/token.js';
import { Link } from '../../ui/link.js';
import { SignIn } from '../sign-in.js';

/** Shows one of the public's screens with a draft's records in it. */
export function DraftFrame(props: { draft: string; children: ReactNode }): ReactNode {
  const { draft, children } = props;
  if (token.use() === undefined) return <SignIn />;
  return (
    <PreviewedDraft value={draft}>
      <div className="page curation-tabs">
        <p className="message warn">
          This is the draft <strong>{draft}</strong> as it would appear. The public sees none of it.{' '}
          <Link href="?view=sources">Back to the sources</Link>
        </p>
      </div>
      {children}
    </PreviewedDraft>
  );
}
