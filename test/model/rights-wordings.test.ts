import { describe, expect, it } from 'vitest';
import { recogniseStatement } from '../../model/rights/statements.js';
import { signsIn } from '../../model/rights/signs.js';
import { policyOf } from '../../model/source.js';

const lines = (text) => text.trim().split(/\s*[|\n]\s*/);

describe('wordings', () => {
  it('reserve rights in the main European languages', () => {
    const missed = lines(`
      ALL RIGHTS RESERVED | The author reserves all rights | In Copyright | InC | Protected by U.S. copyright law
      May not be copied without permission | Do not publish | For personal use only
      AllRightsReserved | Used by permission | Contact the library for permission | Copyright restrictions may apply
      Urheberrechtlich geschuetzt | Alle Rechte vorbehalten | Rechte vorbehalten – Freier Zugang | Urheberrechtlich geschützt
      Tous droits réservés | Tous droits reserves | Tous droits de reproduction réservés | Tutti i diritti riservati
      Todos los derechos reservados | Reservados todos los derechos | Tots els drets reservats
      Todos os direitos reservados | Alle rechten voorbehouden | Alla rättigheter förbehållna
      Alle rettigheder forbeholdes | Alle rettigheter forbeholdt | Öll réttindi áskilin | Kaikki oikeudet pidätetään
      Kõik õigused kaitstud | Visas tiesības aizsargātas | Visos teisės saugomos | Wszelkie prawa zastrzeżone
      Všechna práva vyhrazena | Všetky práva vyhradené | Minden jog fenntartva | Toate drepturile rezervate
      Vse pravice pridržane | Sva prava pridržana | Все права защищены | Усі права захищені | Всички права запазени
      Με επιφύλαξη παντός δικαιώματος | TÜM HAKLARI SAKLIDIR | Her hakkı saklıdır
    `).filter((text) => !signsIn(text).reservesRights);
    expect(missed).toEqual([]);
  });

  it('reserve nothing when they deny it, or only name a holder', () => {
    const mistaken = lines(`
      No rights reserved | Some rights reserved | Keine Rechte vorbehalten | Certains droits réservés
      Not in copyright | This work is no longer under copyright protection | Kein Urheberrechtsschutz
      May be used without permission | Public domain | © 2020 The Authors | Example Inc. | Digitally preserved
      No permission is needed, and it may be copied without asking for permission
    `).filter((text) => signsIn(text).reservesRights);
    expect(mistaken).toEqual([]);
  });

  it('close a unit', () => {
    const missed = lines(`
      Closed until 2090 | RESTRICTED: ask first | Open, but box 3 is restricted | 80-year restriction applies
      Written permission required | Not open to researchers | No access | Gesperrt bis 2090 | Schutzfrist bis 2090
      Non communicable | Communicable en 2090 | Acceso restringido | Niet openbaar | Openbaar vanaf 2090
      Opens in 2090 | Not to be consulted before 2090 | Access by permission of the depositor | A 100-year closure period
      Box no 3 is closed | No copies are made, and the files are closed | The embargo is lifted in 2090
    `).filter((text) => !signsIn(text).saysClosed);
    expect(missed).toEqual([]);
  });

  it('leave a unit open', () => {
    const doubted = lines(`
      Open for research | No restrictions on access | Unrestricted | Open without restrictions | None.
      Access is not restricted | No access restrictions | No restrictions apply | Open. No permission required.
      Open; letters enclosed | Keine Sperrfrist | Uneingeschränkt zugänglich | Librement communicable
      None of the material is restricted | Open. No material is closed | The embargo has expired; open for research
      Libre, sin acceso restringido
    `).filter((text) => !signsIn(text).saysOpen);
    expect(doubted).toEqual([]);
  });
});

it.each([
  ['CC-BY-4.0', 'licenses/by/4.0/'],
  ['cc-by-nc-sa-2.0-uk', 'licenses/by-nc-sa/2.0/uk/'],
  ['https://spdx.org/licenses/CC-BY-3.0-IGO.html', 'licenses/by/3.0/igo/'],
  ['spdx.org/licenses/CC0-1.0', 'publicdomain/zero/1.0/'],
  ['CC-PDM-1.0', 'publicdomain/mark/1.0/'],
  ['CC-PDDC', 'licenses/publicdomain/'],
  ['CC-BY', undefined],
  ['CC-BY-9.0', undefined],
  ['https://example.org/CC-BY-4.0', undefined],
])("SPDX's %s is %s", (written, path) => {
  expect(recogniseStatement(written)?.uri).toBe(path && `http://creativecommons.org/${path}`);
});

it('a policy that does not use the newer keys stays the same', () => {
  const unused = policyOf({ patterns: {}, addressesInText: false });
  expect(JSON.stringify(unused)).toBe(JSON.stringify(policyOf({})));
  expect(JSON.stringify(unused)).not.toMatch(/patterns|addressesInText/);
});
