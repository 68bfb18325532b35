import { Random } from './random.js';
import * as words from './words.js';

function description(random: Random, index: number): string {
  const subject = (): string =>
    `<subject authority="lcsh"><topic>${random.zipf(words.SUBJECTS)}</topic><geographic>${random.zipf(words.PLACES)}</geographic></subject>`;
  return `<mods xmlns="http://www.loc.gov/mods/v3">
  <titleInfo><title>${words.phrase(random, 2, 6)}</title><subTitle>${words.phrase(random, 3, 8)}</subTitle></titleInfo>
  <name><namePart>${random.zipf(words.MAKERS)}</namePart><role><roleTerm type="code">aut</roleTerm></role></name>
  <originInfo><dateIssued keyDate="yes">${random.between(1850, 2024)}</dateIssued></originInfo>
  <abstract>${words.prose(random, 1, 5)}</abstract>
  ${Array.from({ length: random.between(1, 4) }, subject).join('')}
  <location>
    <physicalLocation>${random.zipf(words.INSTITUTIONS)}</physicalLocation>
    <url access="object in context">https://library.example.org/record/${index}</url>
    <url access="raw object">https://library.example.org/files/${index}.pdf</url>
  </location>
  <accessCondition type="use and reproduction">${random.pick(words.RIGHTS)}</accessCondition>
  <recordInfo><recordIdentifier>book-${index}</recordIdentifier></recordInfo>
</mods>`;
}

function book(random: Random, index: number): string {
  const pages = Array.from({ length: random.between(1, 8) }, (_, page) => page + 1);
  const file = (page: number): string =>
    `<file ID="f${page}" MIMETYPE="image/jpeg"><FLocat xlink:href="https://library.example.org/scans/${index}/${page}.jpg"/></file>`;
  const div = (page: number): string => `<div ORDER="${page}"><fptr FILEID="f${page}"/></div>`;
  return `<mets xmlns="http://www.loc.gov/METS/" xmlns:xlink="http://www.w3.org/1999/xlink">
  <dmdSec ID="d"><mdWrap MDTYPE="MODS"><xmlData>${description(random, index)}</xmlData></mdWrap></dmdSec>
  <fileSec><fileGrp USE="DEFAULT">${pages.map(file).join('')}</fileGrp></fileSec>
  <structMap TYPE="LOGICAL"><div DMDID="d" TYPE="monograph"/></structMap>
  <structMap TYPE="PHYSICAL"><div>${pages.map(div).join('')}</div></structMap>
</mets>`;
}

/** Bare MODS and METS documents by turns. */
export function* modsAndMetsFile(seed: number, count: number): Generator<string> {
  yield '<records>\n';
  for (let index = 0; index < count; index++) {
    yield `${(index % 2 === 0 ? description : book)(new Random(seed, 'mods', index), index)}\n`;
  }
  yield '</records>\n';
}
