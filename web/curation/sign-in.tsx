import type { ReactNode } from 'react';
import { ApiError, request } from '../api/client.js';
import { CanCurateDocument } from '../api/operations.generated.js';
import { useAction } from '../api/use-action.js';
import { forgetPrivateAnswers } from '../api/use-query.js';
import { unsavedEdits } from '../state/unsaved-edits.js';
import { setToken, wasRefused } from '../state/token.js';
import { Field, Form } from '../ui/form.js';
import { Page } from '../ui/page.js';
import { ActionError } from '../ui/states.js';

const WRONG = 'That is not this server’s admin token, nor a curator’s. Check it and try again.';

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
  const isRefused = wasRefused.use();
  return (
    <Page
      title="Sign in to curate"
      lead="Follow the sources, clear the quarantine, and take records down."
    >
      <Form
        className="card stack tight sign-in"
        onEnter={(entered) => void run(() => signIn(entered('token')))}
      >
        {isRefused && (
          <p className="message warn">
            The server no longer accepts your token.{' '}
            {unsavedEdits.size > 0
              ? 'Your edits are kept: sign in to go on.'
              : 'It may have been revoked.'}
          </p>
        )}
        <Field
          label="Admin token"
          hint="Your own token from the operator, or the server’s. This tab forgets it when you close it."
          name="token"
          type="password"
          autoComplete="off"
          required
        />
        <ActionError error={error} />
        <p>
          <button className="primary" aria-disabled={busy}>
            Sign in
          </button>
        </p>
      </Form>
    </Page>
  );
}
