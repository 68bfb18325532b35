import { LABELS } from '../../formats/registry.js';
import { children, type XmlElement } from '../../xml/tree.js';

export const READABLE = `Sheaf reads ${LABELS.slice(0, -1).join(', ')} and ${LABELS.slice(-1).join()}`;

/** By namespace or, where a file declares none, by the root's name. */
const KNOWN: [pattern: RegExp, name: string][] = [
  [/unimarc/i, 'UNIMARC'],
  [/oai_marc/i, 'OAI MARC'],
  [/mabxml/i, 'MAB2'],
  [/picaXML|ppxml/i, 'PICA'],
  [/editeur\.org\/onix|\}ONIXMessage$/i, 'ONIX'],
  [/pbcore/i, 'PBCore'],
  [/mpeg21.*DIDL|\}DIDL$/i, 'DIDL'],
  [/loc\.gov\/mods|\}mods(?:Collection)?$/, 'MODS'],
  [/loc\.gov\/METS|\}mets$/, 'METS'],
  [/tei-c\.org|\}TEI$/, 'TEI'],
  [/22-rdf-syntax-ns/, 'RDF'],
  [/eac-cpf|1-931666-33-4/, 'EAC-CPF'],
  [/isotc211\.org/, 'ISO 19139'],
  [/\}html$/i, 'an HTML page'],
];

export function nameOfElement({ local, namespace }: XmlElement): string {
  return namespace === '' ? `<${local}>` : `<${local}> in the namespace ${namespace}`;
}

/** The usual name of a format that we do not read, where we know it. */
export function foreignFormat(root: XmlElement): string | undefined {
  const names = [root, ...children(root).slice(0, 1)].map(
    (each) => `{${each.namespace}}${each.local}`,
  );
  const known = KNOWN.find(([pattern]) => names.some((name) => pattern.test(name)))?.[1];
  return known !== undefined && LABELS.includes(known) ? undefined : known;
}

export function unsupported(root: XmlElement): string {
  const format = foreignFormat(root);
  const what = format ? `${format} (${nameOfElement(root)})` : nameOfElement(root);
  return `the metadata is ${what}, a format that is not read; ${READABLE}`;
}
