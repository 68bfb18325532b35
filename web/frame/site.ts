import { createContext, useContext } from 'react';
import type { SiteQuery } from '../api/operations.generated.js';

export const SiteContext = createContext<SiteQuery | undefined>(undefined);

/** Whose catalogue this is, and what its store can do. */
export function useSite(): SiteQuery {
  const site = useContext(SiteContext);
  if (!site) throw new Error('A screen was drawn outside the frame.');
  return site;
}
