import { inWords } from '../text/format.js';

interface HasKind {
  kind?: string | null;
  resourceType?: string | null;
  archivalUnit?: { level?: string | null } | null;
}

/** DataCite's `JournalArticle` as "Journal article". */
export const typeInWords = (type: string): string => inWords(type.replace(/\B[A-Z]/g, ' $&'));

/** "Series" says more than "Archival unit", and "Dissertation" more than "Resource". */
export function kindOf({ kind, resourceType, archivalUnit }: HasKind): string {
  const isVague = kind === 'RESOURCE' || kind === 'DATASET';
  if (isVague && resourceType && resourceType !== 'Other') return typeInWords(resourceType);
  return inWords(archivalUnit?.level ?? kind ?? 'record');
}
