/** A correction that has been typed and not yet accepted. */
interface Draft {
  xml: string;
  /** That of the entry when the editing began. */
  revision: number;
}

/**
 * By the id of their quarantine entry. They are kept outside the editor, which is taken off the
 * screen when the server asks for the token again.
 */
export const drafts = new Map<string, Draft>();

addEventListener('beforeunload', (event) => {
  if (drafts.size > 0) event.preventDefault();
});
