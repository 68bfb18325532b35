import { memoize } from '../../model/memoize.js';

const STATEMENT = 'http://rightsstatements.org/vocab/';

/** The retired statements of Europeana and the DDB, with the current one that means the same. */
const RETIRED: [pattern: RegExp, id: string][] = [
  [/europeana\.eu\/rights\/rr-|\/lizenzen\/rv-/, 'InC'],
  [/europeana\.eu\/rights\/orphan-work/, 'InC-OW-EU'],
  [/europeana\.eu\/rights\/out-of-copyright-non-commercial/, 'NoC-NC'],
];

const ACCEPTED =
  /\/vocab\/(?:InC|InC-EDU|InC-OW-EU|NoC-NC|NoC-OKLR|CNE)\/1\.0\/$|\/publicdomain\/(?:zero|mark)\/1\.0\/$/;

const LICENCE = /\/licenses\/(by[a-z-]*)\/(\d\.\d)\/(?:([a-z]+)\/)?$/;

/** The national ports that Europeana lists for each version. `generic` is the unported licence. */
const PORTS = new Map([
  ['1.0', 'generic fi il nl'],
  ['2.0', 'generic au at be br ca cl hr uk fr de it jp nl pl kr es tw'],
  ['2.1', 'au es jp'],
  [
    '2.5',
    'generic ar au br bg ca cn co hr dk hu in il it mk my mt mx nl pe pl pt scotland si za es se ch tw',
  ],
  [
    '3.0',
    'generic au at br cl cn cr hr cz ec eg ee fr de gr gt hk igo ie it lu nl nz no ph pl pt pr ro rs sg za es ch tw th ug us ve vn',
  ],
  ['4.0', 'generic'],
]);

/** A canonical statement as `edm:rights` has it, or undefined if Europeana refuses it. */
export const europeanaRights = memoize((statement): string | undefined => {
  const id = RETIRED.find(([pattern]) => pattern.test(statement))?.[1];
  if (id !== undefined) return `${STATEMENT}${id}/1.0/`;
  if (ACCEPTED.test(statement)) return statement;
  const [, terms, version = '', port = 'generic'] = LICENCE.exec(statement) ?? [];
  if (terms === 'by-nd-nc' && version !== '1.0') return undefined;
  return PORTS.get(version)?.split(' ').includes(port) ? statement : undefined;
});
