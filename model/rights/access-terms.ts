import type { Content } from '../content.js';
import { gather, isDefined } from '../lists.js';
import { memoize } from '../memoize.js';
import { foldWording } from './wordings.js';

/** Who may see a resource, strictest first. `info:eu-repo` has no `metadata-only`, and COAR no `closed`. */
const ACCESS_TERMS = ['closed', 'metadata-only', 'restricted', 'embargoed', 'open'] as const;

export type AccessTerm = (typeof ACCESS_TERMS)[number];

/** By the last part of an address, or a label, in lower case and without "access". */
const TERMS = new Map<string, AccessTerm>([
  ['closed', 'closed'],
  ['metadataonly', 'metadata-only'],
  ['c_14cb', 'metadata-only'],
  ['restricted', 'restricted'],
  ['c_16ec', 'restricted'],
  ['embargoed', 'embargoed'],
  ['c_f1cf', 'embargoed'],
  ['open', 'open'],
  ['c_abf2', 'open'],
]);

const ADDRESS =
  /(?:eu-repo\/semantics|eprint\/accessRights)\/#?([a-z]+)Access|access_rights?\/(c_[a-z\d]{4})/gi;

/** "Open" alone is not a term: it may be said of a licence or of a reading room. */
const LABEL =
  /^\s*(?:(closed|restricted|embargoed|metadata[ _-]?only)(?:[ _-]?access)?|(open)[ _-]?access|(c_[a-z\d]{4}))\.?\s*$/i;

/** The limiting terms as repositories translate them, folded. A remark may follow the label. */
const LIMITING_LABELS = Object.entries({
  closed:
    'closed access|acces ferme|acceso cerrado|acesso fechado|accesso chiuso|acces tancat|geschlossener zugang|gesloten toegang',
  restricted:
    'restricted access|acces (?:restreint|reserve|restringit)|acceso restringido|acesso restrito|accesso (?:limitato|ristretto|riservato)|eingeschrankter zug(?:ang|riff)|beperkte toegang|dostep ograniczony',
  embargoed:
    'under embargo|(?:acces )?sous embargo|ac+es+o embargado|acces embargat|(?:accesso )?sotto embargo|onder embargo',
  'metadata-only': 'metadata only access|solo metada[td]os|nur metadaten',
}).map(([term, labels]) => ({
  term: term as AccessTerm,
  pattern: new RegExp(`^ ?(?:${labels}) ?(?:$|[.:;,(–]|- )`),
}));

/** The terms whose addresses stand anywhere in a text, or whose label is the whole or the start of it. */
export const accessTermsIn = memoize((text): readonly AccessTerm[] => {
  const label = LABEL.exec(text);
  const matches = label ? [label] : [...text.matchAll(ADDRESS)];
  const named = matches
    .map(([, first, second, third]) => (first ?? second ?? third ?? '').toLowerCase())
    .map((name) => TERMS.get(name) ?? TERMS.get(name.replace(/[ _-]/, '')));
  const start = label ? '' : foldWording(text.slice(0, 60));
  const translated = LIMITING_LABELS.find(({ pattern }) => pattern.test(start));
  return [...named, translated?.term].filter(isDefined);
});

/** The strictest access term that a record gives, in `info:eu-repo` or COAR terms. A licence is none. */
export function accessTermOf(content: Content): AccessTerm | undefined {
  const notes: { value?: string; uri?: string }[] =
    content.kind === 'study'
      ? [
          ...content.study.dataAccess,
          ...content.study.dataAccessDescriptions,
          ...content.study.dataCollectionCopyrights,
          ...(content.supplement?.accessNotes ?? []),
        ]
      : content.description.rightsNotes;
  const said = gather(notes, ({ value = '', uri = '' }) => gather([value, uri], accessTermsIn));
  return ACCESS_TERMS.find((term) => said.includes(term));
}
