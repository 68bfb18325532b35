import { memoize } from '../memoize.js';

export type Access = 'OPEN' | 'METADATA_ONLY';

export interface RightsStatement {
  /** The canonical form. */
  uri: string;
  label: string;
  /** The tier that it gives, unless the operator's policy says otherwise. */
  access: Access;
}

const RIGHTS_STATEMENTS: [id: string, label: string, access?: Access][] = [
  ['InC', 'In Copyright'],
  ['InC-OW-EU', 'In Copyright - EU Orphan Work'],
  ['InC-EDU', 'In Copyright - Educational Use Permitted'],
  ['InC-NC', 'In Copyright - Non-Commercial Use Permitted'],
  ['InC-RUU', 'In Copyright - Rights-holder(s) Unlocatable or Unidentifiable'],
  ['NoC-CR', 'No Copyright - Contractual Restrictions'],
  ['NoC-NC', 'No Copyright - Non-Commercial Use Only'],
  ['NoC-OKLR', 'No Copyright - Other Known Legal Restrictions'],
  ['NoC-US', 'No Copyright - United States', 'OPEN'],
  ['CNE', 'Copyright Not Evaluated'],
  ['UND', 'Copyright Undetermined'],
  ['NKC', 'No Known Copyright', 'OPEN'],
];

const EUROPEANA = 'http://www.europeana.eu/rights/';
const DDB = 'https://www.deutsche-digitale-bibliothek.de/content/lizenzen/';
const CC = 'http://creativecommons.org/';

const OTHERS: [uri: string, label: string, access?: Access][] = [
  [`${CC}publicdomain/zero/1.0/`, 'CC0 1.0', 'OPEN'],
  [`${CC}publicdomain/mark/1.0/`, 'Public Domain Mark 1.0', 'OPEN'],
  [`${EUROPEANA}rr-f/`, 'Rights Reserved - Free Access (Europeana)'],
  [`${EUROPEANA}rr-p/`, 'Rights Reserved - Paid Access (Europeana)'],
  [`${EUROPEANA}rr-r/`, 'Rights Reserved - Restricted Access (Europeana)'],
  [`${DDB}rv-fz/`, 'Rights Reserved - Free Access (DDB)'],
  [`${DDB}rv-ez/`, 'Rights Reserved - Access on Authorisation (DDB)'],
];

/** Recognised in records, but no longer offered by their makers. */
const RETIRED: typeof OTHERS = [
  [`${CC}licenses/publicdomain/`, 'Public Domain Dedication and Certification', 'OPEN'],
  [`${CC}licenses/sa/1.0/`, 'CC SA 1.0', 'OPEN'],
  [
    `${EUROPEANA}out-of-copyright-non-commercial/`,
    'Out of Copyright - Non-Commercial Re-use (Europeana)',
  ],
  [`${EUROPEANA}orphan-work-eu/`, 'Orphan Work (Europeana)'],
];

const SPDX = /^(?:spdx\.org\/licenses\/)?(cc[\w.-]+?)(?:\.(?:html|json|txt))?$/;
const SPDX_LICENCE = /^cc-([a-z-]+)-(\d\.\d)(?:-([a-z]+))?$/;
const SPDX_DEDICATIONS = new Map([
  ['cc0-1.0', 'publicdomain/zero/1.0'],
  ['cc-pdm-1.0', 'publicdomain/mark/1.0'],
  ['cc-pddc', 'licenses/publicdomain'],
]);

/** The key of the Creative Commons address for one of SPDX's identifiers or addresses. */
function fromSpdx(key: string): string | undefined {
  const identifier = SPDX.exec(key)?.[1] ?? '';
  const parts = SPDX_LICENCE.exec(identifier)?.slice(1).filter(Boolean);
  const path = SPDX_DEDICATIONS.get(identifier) ?? (parts && `licenses/${parts.join('/')}`);
  return path && `creativecommons.org/${path}`;
}

/** An address without the parts that vary between its spellings, such as the scheme and `/deed.en`. */
function addressKey(text: string): string {
  return text
    .trim()
    .toLowerCase()
    .replace(/^(?:https?:\/\/)?(?:www\.)?/, '')
    .replace(/[?#].*$/s, '')
    .replace(/\/(?:deed|legalcode)(?:\.[\w.-]+)?\/?$|\/rdf\/?$/, '')
    .replace(/\/+$/, '')
    .replace(/^rightsstatements\.org\/(?:page|data)\//, 'rightsstatements.org/vocab/')
    .replace(/^(deutsche-digitale-bibliothek\.de\/)(?=lizenzen\/)/, '$1content/');
}

const LISTED = new Map<string, RightsStatement>(
  [
    ...RIGHTS_STATEMENTS.map(([id, label, access]): (typeof OTHERS)[number] => [
      `http://rightsstatements.org/vocab/${id}/1.0/`,
      label,
      access,
    ]),
    ...OTHERS,
    ...RETIRED,
  ].map(([uri, label, access = 'METADATA_ONLY']) => [addressKey(uri), { uri, label, access }]),
);

const CC_LICENCE =
  /^creativecommons\.org\/licenses\/(by(?:-nc)?(?:-sa|-nd)?|by-nd-nc)\/(1\.0|2\.[015]|[34]\.0)(?:\/([a-z]{2}|igo|scotland))?$/;

const LONGEST_SPELLING = 300;

function recognise(text: string): RightsStatement | undefined {
  if (text.length > LONGEST_SPELLING || /\s/.test(text.trim())) return undefined;
  const spelt = addressKey(text);
  const key = fromSpdx(spelt) ?? spelt;
  const [, terms, version, jurisdiction] = CC_LICENCE.exec(key) ?? [];
  if (terms === undefined) return LISTED.get(key);
  const parts = [terms, version, jurisdiction].filter(Boolean);
  return {
    uri: `${CC}licenses/${parts.join('/')}/`,
    label: `CC ${parts.join(' ').toUpperCase()}`,
    access: 'OPEN',
  };
}

/** Recognises a statement by its address, in any common spelling, or its SPDX identifier. Prose is never recognised. */
export const recogniseStatement: (text: string) => Readonly<RightsStatement> | undefined =
  memoize(recognise);

/** The statements that a curator is offered. Older and ported licences are recognised too. */
export const currentStatements = (): RightsStatement[] =>
  [
    ...['by', 'by-sa', 'by-nd', 'by-nc', 'by-nc-sa', 'by-nc-nd'].flatMap(
      (terms) => recogniseStatement(`${CC}licenses/${terms}/4.0/`) ?? [],
    ),
    ...[...LISTED.values()].filter(({ uri }) => !RETIRED.some(([retired]) => retired === uri)),
  ].sort((a, b) => a.label.localeCompare(b.label, 'en'));
