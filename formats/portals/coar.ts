import type { AccessTerm } from '../../model/rights/access-terms.js';
import { typeNamedBy } from '../../model/values/type-names.js';
import type { ResourceType } from '../../model/values/type-vocabulary.js';
import type { PortalRecord } from './portal-record.js';

// The vocabularies of the Confederation of Open Access Repositories, as OpenAIRE's schema has them.

interface CoarTerm {
  value: string;
  uri: string;
}

const accessRight = (code: string, value: string): CoarTerm => ({
  value,
  uri: `http://purl.org/coar/access_right/${code}`,
});

/** COAR has no "closed access". OpenAIRE's guidelines replace it with "metadata only access". */
export const ACCESS_RIGHTS: Record<AccessTerm, CoarTerm> = {
  open: accessRight('c_abf2', 'open access'),
  embargoed: accessRight('c_f1cf', 'embargoed access'),
  restricted: accessRight('c_16ec', 'restricted access'),
  closed: accessRight('c_14cb', 'metadata only access'),
  'metadata-only': accessRight('c_14cb', 'metadata only access'),
};

const TYPES = `1162 annotation, 0640 journal, 6501 journal article, b239 editorial,
  7a1f bachelor thesis, 86bc bibliography, 2f33 book, 3248 book part, ba08 book review,
  7ad9 website, e9a0 interactive resource, f744 conference proceedings, c94f conference object,
  5794 conference paper, 6670 conference poster, 3e5a contribution to journal, beb9 data paper,
  ddb1 dataset, db06 doctoral thesis, c513 image, 8544 lecture, 0857 letter, bdcc master thesis,
  8a7e moving image, 2659 periodical, 545b letter to the editor, 1843 other, 15cd patent,
  816b preprint, 93fc report, ba1f report part, baaf research proposal, efa0 review, 5ce6 software,
  ecc8 still image, 71bd technical documentation, 393c workflow, 8042 working paper, 46ec thesis,
  12cc cartographic material, 12cd map, 12ce video, 18cc sound, 18cd musical composition, 18cf text,
  18cp conference paper not in proceedings, 18co conference poster not in proceedings,
  18cw musical notation, 18ww internal report, 18wz memorandum, 18wq other type of report,
  186u policy report, 18op project deliverable, 18hj report to funding agency,
  18ws research report, 18gh technical report, dcae04bc review article, 2df8fbb1 research article`;

/** The end of an address, or a label, as its letters and digits. */
const keyOf = (name: string): string =>
  name
    .slice(name.lastIndexOf('/') + 1)
    .toLowerCase()
    .replace(/[^a-z\d]/g, '');

/** By code and by label, which is also how `info:eu-repo` names its types. */
const BY_KEY = new Map(
  TYPES.split(/,\s+/).flatMap((entry): [string, CoarTerm][] => {
    const [code = '', ...words] = entry.split(' ');
    const term = { value: words.join(' '), uri: `http://purl.org/coar/resource_type/c_${code}` };
    return [
      [keyOf(term.uri), term],
      [keyOf(term.value), term],
    ];
  }),
);

/** Where DataCite's name for a type is not COAR's label. */
const LABELS: Partial<Record<ResourceType, string>> = {
  Audiovisual: 'moving image',
  BookChapter: 'book part',
  ComputationalNotebook: 'software',
  ConferenceProceeding: 'conference proceedings',
  Dissertation: 'thesis',
  OutputManagementPlan: 'text',
  PeerReview: 'review',
  Presentation: 'lecture',
  Standard: 'text',
};

const OTHER = { value: 'other', uri: 'http://purl.org/coar/resource_type/c_1843' };

/** The partner's own term where it is COAR's and narrows the record's type, else that type. */
export function coarTypeOf({ about, resourceType = 'Other' }: PortalRecord): CoarTerm {
  const general = BY_KEY.get(keyOf(LABELS[resourceType] ?? resourceType));
  const terms = about.types.flatMap(({ value, uri = '' }) => {
    const term = BY_KEY.get(keyOf(uri)) ?? BY_KEY.get(keyOf(value));
    if (!term) return [];
    return [term.uri, value].some((name) => typeNamedBy(name)?.type === resourceType) ? [term] : [];
  });
  return terms.find((term) => term !== general) ?? general ?? OTHER;
}
