import type { Requirement } from '../../model/report.js';
import { parseXml } from '../../xml/reader.js';
import { select, text, type XmlElement } from '../../xml/tree.js';

// The mandatory rules of the CESSDA Data Catalogue's profile for DDI 2.5, version 3.1.0. A path
// that ends in `/@name` is an attribute.

/** Each needs one match that is not blank. */
const MANDATORY = [
  'stdyDscr/citation/titlStmt/titl',
  'stdyDscr/citation/titlStmt/titl/@xml:lang',
  'stdyDscr/citation/titlStmt/IDNo',
  'stdyDscr/citation/titlStmt/IDNo/@agency',
  'stdyDscr/citation/holdings/@URI',
  'stdyDscr/citation/distStmt/distrbtr',
  'stdyDscr/citation/distStmt/distrbtr/@xml:lang',
  'stdyDscr/stdyInfo/abstract',
  'stdyDscr/stdyInfo/abstract/@xml:lang',
];

/** Each is needed on every such element that a study has. */
const MANDATORY_WHERE_PRESENT = [
  'docDscr/citation/titlStmt/titl/@xml:lang',
  'stdyDscr/citation/titlStmt/parTitl/@xml:lang',
  'stdyDscr/citation/rspStmt/AuthEnty/ExtLink/@URI',
  'stdyDscr/citation/prodStmt/grantNo/@agency',
  'stdyDscr/citation/distStmt/distDate/@date',
  'stdyDscr/stdyInfo/subject/keyword/@xml:lang',
  'stdyDscr/stdyInfo/subject/topcClas/@xml:lang',
  'stdyDscr/stdyInfo/sumDscr/collDate/@event',
  'stdyDscr/stdyInfo/sumDscr/nation/@xml:lang',
  'stdyDscr/stdyInfo/sumDscr/anlyUnit/@xml:lang',
  'stdyDscr/method/dataColl/timeMeth/@xml:lang',
  'stdyDscr/method/dataColl/sampProc/@xml:lang',
  'stdyDscr/method/dataColl/collMode/@xml:lang',
  'stdyDscr/dataAccs/useStmt/restrctn/@xml:lang',
  'stdyDscr/othrStdyMat/relPubl/ExtLink/@URI',
  'stdyDscr/othrStdyMat/relPubl/citation/titlStmt/IDNo/@agency',
];

/** For each element at a path: whether it has the text, or the attribute, that the path asks for. */
function filled(codebook: XmlElement, path: string): boolean[] {
  const [elements = '', name] = path.split('/@');
  return select(codebook, elements).map((element) =>
    Boolean(name === undefined ? text(element) : element.attributes[name]?.trim()),
  );
}

function requirementOf(path: string): Requirement {
  const [elements = '', name] = path.split('/@');
  const element = elements.replace(/^stdyDscr\/.*\/(?=\w+\/\w+$)/, '');
  const rule = `/codeBook/${path}`;
  const message = name === undefined ? `It has no ${element}.` : `It lacks ${name} on ${element}.`;
  const mend =
    name === 'xml:lang'
      ? 'Set default-language, or ask the partner to fill it in.'
      : 'Ask the partner to fill it in.';
  return { rule, message, mend };
}

/** The rules of the profile that a codebook breaks. */
export function unmetCessdaRules(xml: string): Requirement[] {
  const codebook = parseXml(xml);
  return [
    ...MANDATORY.filter((path) => !filled(codebook, path).includes(true)),
    ...MANDATORY_WHERE_PRESENT.filter((path) => filled(codebook, path).includes(false)),
  ].map(requirementOf);
}
