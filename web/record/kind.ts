import { inWords } from '../text/format.js';

interface Kinded {
  kind?: string | null;
  archivalUnit?: { level?: string | null } | null;
}

/** "Series" says more than "Archival unit". */
export const kindOf = ({ kind, archivalUnit }: Kinded): string =>
  inWords(archivalUnit?.level ?? kind ?? 'record');
