import type { ReactNode } from 'react';
import { ApiError, request } from '../api/client.js';
import { CanCurateDocument } from '../api/operations.generated.js';
import { useAction } from '../api/use-action.js';
import { forgetPrivateAnswers } from '../api/use-query.js';
import { drafts } from '../state/drafts.js';
import { setToken } from '../state/token.js';
import { Field, Form } from '../ui/form.js';
import { Page } from '../ui/page.js';

const WRONG = 'That is not this server’s admin token. Check it and try again.';

async function signIn(bearer = ''): Promise<undefined> {
  // `fetch` refuses to send such a header, which would look like a network failure.
  if (/[^\x20-\xff]/.test(bearer)) throw new ApiError(WRONG);
  await request(CanCurateDocument, {}, { bearer }).catch((error: unknown) => {
    throw error instanceof ApiError && error.code === 'UNAUTHENTICATED'
      ? new ApiError(WRONG)
      : error;
  });
  forgetPrivateAnswers();
  setToken(bearer);
  document.querySelector('main')?.focus();
  return undefined;
}

export function SignIn(): ReactNode {
  const { run, busy, error } = useAction();
  return (
    <Page
      title="Sign in to curate"
      lead="Follow the sources, clear the quarantine, and take records down."
    >
      <Form
        className="card stack tight sign-in"
        onEnter={(entered) => void run(() => signIn(entered('token')))}
      >
        {drafts.size > 0 && (
          <p className="message warn">
            The server no longer accepts your token. Your edits are kept: sign in to go on.
          </p>
        )}
        <Field
          label="Admin token"
          hint="The server’s SHEAF_ADMIN_TOKEN. This tab forgets it when you close it."
          name="token"
          type="password"
          autoComplete="off"
          required
        />
        {error && (
          <p className="message bad" role="alert">
            {error.message}
          </p>
        )}
        <p>
          <button className="primary" aria-disabled={busy}>
            Sign in
          </button>
        </p>
      </Form>
    </Page>
  );
}
