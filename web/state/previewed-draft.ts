import { createContext } from 'react';

/** The draft source that the screen's queries are about, in place of the public catalogue. */
export const PreviewedDraft = createContext<string | undefined>(undefined);
