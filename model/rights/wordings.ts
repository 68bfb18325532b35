// What prose says about rights, in the main European languages. A wording found here can only
// withhold, so the lists need not be complete, and an operator can map one that misleads.

/** In lower case, without accents, and with plain spaces. The lists below are folded the same way. */
export function foldWording(text: string): string {
  return text
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\p{M}\u00ad]/gu, '')
    .replaceAll('ı', 'i')
    .replaceAll('’', "'")
    .replace(/[\s_]+/g, ' ');
}

/** Each line has regular expressions, parted by commas and a space, with no capitals. A match starts a word. */
function anyOf(lines: string): RegExp {
  const alternatives = lines.trim().split(/, |\n/);
  return new RegExp(
    `(?<!\\p{L})(?:${alternatives.map((each) => foldWording(each.trim())).join('|')})`,
    'gu',
  );
}

/** A notice such as "© 2020 The Authors" is not here: openly licensed works carry one too. */
const RESERVED = anyOf(String.raw`
  (?:copy)?rights? (?:are |is )?(?:strictly )?(?:reserved|retained), (?:reserves?|retains?) all (?:\w+ )?rights
  all-?rights-?reserved, copyright restrictions? (?:may )?appl, (?:used|reproduced) (?:by|with) (?:\w+ )?permission
  (?:contact|ask|apply)\b[^.]{0,80} for permission
  (?:in|under)[ -]copyright, protected by (?:[^ ]+ ){0,3}copyright, copyright(?:ed\b|[ -]protected), ^inc(?:-\w+)*$
  rechte (?:[^ ]+ ){0,2}vorbehalten, urheberrechtlich geschüe?tzt, urheberrechtsschutz
  droits? (?:[^ ]+ ){0,5}réservés?, protégée?s? par (?:le |les |la loi sur le )?droits? d'auteur, sous droits
  derechos (?:[^ ]+ ){0,3}reservados, reservados (?:todos )?los derechos, protegid[oa]s? por (?:los )?derechos
  drets (?:[^ ]+ ){0,2}reservats, reservats tots els drets, eskubide guztiak erreserbat
  direitos (?:[^ ]+ ){0,2}reservados, reservados todos os d[ie]reitos, dereitos reservados, protegid[oa]s? por direitos
  diritti (?:[^ ]+ ){0,3}riservati, riproduzione riservata, protett[oaie] da(?:l diritto d'autore| copyright)
  rechten (?:[^ ]+ )?voorbehouden, auteursrechtelijk beschermd
  rättigheter (?:är )?(?:förbehåll|reserverade), med ensamrätt, upphovsrättsskydda, upphovsrättsligt skydda
  rettigheder (?:er )?forbehold, ophavsretligt beskyttet, rett(?:igheter|ar) (?:er )?(?:forbehold|reservert)
  med enerett, réttindi áskilin, réttur áskilinn
  oikeudet pidätetään, tekijänoikeuden (?:alainen|suojaama), õigused (?:on )?(?:kaitstud|reserveeritud)
  tiesības (?:ir )?(?:aizsargātas|paturētas|rezervētas), teisės saugomos
  prawa (?:[^ ]+ )?zastrzeżone, chronion[^ ]+ prawem autorskim, práva (?:jsou |sú )?vyhra[zd]en, jog fenntartva
  drepturile (?:sunt )?rezervate, pravice (?:so )?pridržane, prava (?:su )?(?:pri|za)držana
  права (?:[^ ]+ )?(?:защищены|захищен[іо]|застережен[іо]|запазени|задржана), (?:her hakkı|hakları) saklıdır
  επιφύλαξη (?:παντός|κάθε|όλων), δικαιώματα (?:διατηρούνται|κατοχυρωμένα), διατηρούνται όλα τα δικαιώματα
  cedwir pob hawl, gach ceart ar cosaint, drittijiet kollha (?:huma )?ri[sż]ervati
`);

/** These hold their own negation. */
const FORBIDDEN = anyOf(String.raw`
  (?:(?:may|must|shall|can) ?not|not to) be (?:\w+ )?(?:copied|reproduced|(?:re)?(?:published|used|distributed))
  do not (?:publish|copy|reproduce|(?:re)?distribute|(?:re)?use), not for (?:publication|reproduction|reuse|(?:re)?distribution)
  (?:no|not)\b[^.,;]{0,120} without (?:[^ ]+ ){0,4}(?:permission|consent), no re-?use
  (?:reproduction|copying|publication|distribution|use) (?:[^ ]+ ){0,4}(?:prohibited|forbidden|not (?:permitted|allowed))
  (?:personal|private|research|educational) (?:use|study|purposes) only
  (?:vervielfältigung|nachdruck|veröffentlichung|nutzung) (?:[^ ]+ ){0,4}(?:verboten|untersagt|nicht gestattet)
  reproduction (?:[^ ]+ ){0,3}interdite, prohibida (?:la|su) reproducción, reproducción prohibida
  riproduzione vietata, vietata la riproduzione, proibida a reprodução
`);

const CLOSED = anyOf(String.raw`
  closed\b, restricted\b, embargo(?! (?:period )?(?:has |was |is )?(?:expired|ended|lifted|been lifted)(?! (?:in|on) )), confidential\b, sealed\b, unavailable, restrictions? appl(?:y|ies)
  permission (?:(?!not )[^ .]+ ){0,8}(?:required|needed|must be), (?:requires?|only (?:by|with)) (?:\w+ ){0,3}(?:permission|approval)
  access (?:is )?(?:only )?by (?:\w+ )?permission, closure period, (?:opens|will (?:be )?open(?:ed)?) (?:in|on|from|after) \d
  openbaar (?:vanaf|per|in|na) \d, staff only, gesperrt, (?:sperr|schutz)frist(?![^.]{0,20}abgelaufen), eingeschränkt, vertraulich, nur mit (?:[^ ]+ )?genehmigung
  incommunicable, communicables? (?:en \d|à partir|après), sur (?:dérogation|autorisation), fermée?s?\b
  accès (?:restreint|réservé|interdit), confidentiel, restringid, cerrad[oa], confidencial, restrit[oa], fechad[oa]
  accesso (?:limitato|riservato|ristretto), chius[oa]\b, beperkt (?:openbaar|toegankelijk), gesloten
  sekretess, stängd, klausul(?:ert|eret), lukket, sperret, salassa pidettävä, käyttörajoitettu, suljettu
  niedostępn, dostęp ograniczony, ograniczony dostęp, nepřístupn, zárolt, kısıtlı
`);

const NOT_OPEN = anyOf(String.raw`
  no (?:public )?access(?! restriction), not (?:yet |currently |publicly )?(?:open|available|accessible|public\b)
  not (?:to )?be (?:consulted|accessed|viewed)
  nicht (?:[^ ]+ )?(?:zugänglich|benutzbar|einsehbar), kein zugang, (?:non|pas)[ -](?:communicable|consultab)
  no (?:consultable|accesible), niet[ -](?:openbaar|toegankelijk), ikke (?:[^ ]+ )?tilg(?:æ|je)ngelig
`);

const OPEN = anyOf(String.raw`
  open\b, unrestricted, (?:no|without) (?:\w+ ){0,2}restrictions?, not restricted, none\b
  frei, uneingeschränkt, keine\b, libre, communicable, aucune, liber[oa], livre\b, openbaar, vapaa
`);

const EXCEPTION = anyOf(
  String.raw`except, but\b, unless, only\b, au(?:ß|ss)er, nur\b, sauf, salvo, behalve`,
);

/** Ends just before a wording that it denies. "Some rights reserved" is said of open licences. */
const NEGATION = new RegExp(
  String.raw`\b(?:no|not|non|never|nor|without|some|kein\w*|nicht|ohne|einige|manche|sans|aucune?|pas|plus|certains|quelques|sin|algunos|senza|nessun\w*|alcuni|geen|niet|zonder|sommige|sem|nao|alguns|ing(?:en|a)|vissa|ikke|inte|ej|ei|nie|pewne)` +
    String.raw`(?: (?:longer|known|currently|be|been|is|are|access|use|special|further|prior|written|acces|acceso|acesso|accesso|mehr|est|sont|esta|estan|meer)){0,3}[ -]$`,
);

/** As in "None of the files is restricted", at the start of a sentence. */
const NEGATED_SUBJECT = /(?:^|[.;] )(?:no|none of)(?: [a-z]{3,12}){1,2} (?:is|are) $/;

function affirms(folded: string, wordings: RegExp): boolean {
  for (const { index } of folded.matchAll(wordings)) {
    const before = folded.slice(Math.max(0, index - 50), index);
    if (!NEGATION.test(before) && !NEGATED_SUBJECT.test(before)) return true;
  }
  return false;
}

const has = (folded: string, wordings: RegExp): boolean => folded.search(wordings) >= 0;

/** Such as "Closed until 2090", but not "No longer restricted". */
export const saysClosed = (folded: string): boolean =>
  affirms(folded, CLOSED) || has(folded, NOT_OPEN);

/** Such as "All rights reserved", but not "No rights reserved". */
export const reservesRights = (folded: string): boolean =>
  affirms(folded, RESERVED) || has(folded, FORBIDDEN);

/** Such as "Open for research", with no exception. */
export const saysOpen = (folded: string): boolean =>
  affirms(folded, OPEN) && !has(folded, EXCEPTION) && !saysClosed(folded);

const CODE = String.raw`(?:\bcc[ -]|licenses\/)by`;

const CONDITIONS: [condition: string, wording: RegExp][] = [
  ['by', new RegExp(`${CODE}\\b|creative commons attribution`)],
  ['nc', new RegExp(`${CODE}(?:[ -]nd)?[ -]nc\\b|non?[ -]?comm?ercial|nicht[ -]?kommerziell`)],
  ['nd', new RegExp(`${CODE}(?:[ -]nc)?[ -]nd\\b|\\bno[ -]?deriv|keine bearbeitung`)],
  ['sa', new RegExp(`${CODE}(?:[ -]nc)?[ -]sa\\b|share[ -]?alike`)],
];

/** The conditions of Creative Commons licences that a text or an address names. */
export function conditionsIn(folded: string): string[] {
  return CONDITIONS.filter(([, wording]) => wording.test(folded)).map(([condition]) => condition);
}
