/** A correction that has been typed and not yet accepted. */
interface Edit {
  xml: string;
  /** That of the entry when the editing began. */
  revision: number;
}

/**
 * By the id of their quarantine entry. They are kept outside the editor, which is taken off the
 * screen when the server asks for the token again.
 */
export const unsavedEdits = new Map<string, Edit>();

addEventListener('beforeunload', (event) => {
  if (unsavedEdits.size > 0) event.preventDefault();
});
