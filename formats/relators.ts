// The MARC Code List for Relators, as far as catalogues commonly use it.

/** Those who made the work itself. */
const CREATORS = `arc architect, art artist, aut author, ctg cartographer, chr choreographer,
  cmp composer, cre creator, dis dissertant, fmk filmmaker, inv inventor, ive interviewee,
  lbt librettist, lyr lyricist, pht photographer, scl sculptor`;

const OTHERS = `act actor, adp adapter, aft author of afterword, ann annotator, anm animator,
  arr arranger, asn associated name, att attributed name, aui author of introduction,
  aus screenwriter, bnd binder, bsl bookseller, cll calligrapher, clb collaborator,
  cmm commentator, cnd conductor, cng cinematographer, col collector, com compiler,
  cov cover designer, cph copyright holder, crp correspondent, ctb contributor, cur curator,
  cwt commentator for written text, dgg degree granting institution, dgs degree supervisor,
  dnr donor, dpc depicted, dpt depositor, drm draftsman, drt director, dsr designer,
  dst distributor, dte dedicatee, dub dubious author, edc editor of compilation, edt editor,
  egr engraver, etr etcher, fmo former owner, fnd funder, his host institution, hnr honoree,
  ill illustrator, ilu illuminator, isb issuing body, itr instrumentalist, ivr interviewer,
  ltg lithographer, mfr manufacturer, mus musician, nrt narrator, opn opponent, org originator,
  orm organizer, oth other, own owner, pbl publisher, pra praeses, prf performer,
  prm printmaker, prn production company, pro producer, prt printer, rcp addressee,
  red redactor, res researcher, rev reviewer, rps repository, rsp respondent,
  sad scientific advisor, scr scribe, sng singer, spk speaker, spn sponsor, ths thesis advisor,
  trc transcriber, trl translator, wam writer of accompanying material,
  win writer of introduction, wpr writer of preface`;

const termsIn = (list: string): [code: string, term: string][] =>
  list.split(/,\s+/).map((entry) => [entry.slice(0, 3), entry.slice(4)]);

const TERMS = new Map([...termsIn(CREATORS), ...termsIn(OTHERS)]);

const CREATOR_TERMS = new Set([
  ...termsIn(CREATORS).map(([, term]) => term),
  ...['joint author', 'co-author', 'verfasser', 'verfasserin', 'auteur', 'autor', 'autore'],
  ...['författare', 'forfatter', 'kirjoittaja'],
]);

/** The term for a code or for its address at id.loc.gov: `editor` for `edt`. */
export function relatorTerm(code: string): string | undefined {
  return TERMS.get(code.replace(/^.*\/relators\//, '').toLowerCase());
}

/** Whether a role, in words, is that of a creator and not of a contributor. */
export const isCreatorRole = (term: string): boolean => CREATOR_TERMS.has(term.toLowerCase());
