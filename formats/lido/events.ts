import type { Agent } from '../../model/description.js';
import { distinct, gather } from '../../model/lists.js';
import type { ObjectEvent } from '../../model/museum-object.js';
import { children, first, select, text, type XmlElement } from '../../xml/tree.js';
import { dates } from './dates.js';
import { actor, materials, places, preferredFirst, terms, texts, type Fallback } from './values.js';

/** Production, creation, designing, expression creation, work conception and photography. */
const MAKING_URI =
  /lido-schema\.org\/(?:lido0(?:0007|0012|0224|0484|0486|1127)|eventType\/(?:production|creation|designing))$/i;

/** Most partners give only a word, in their own language. These are how such words begin. */
const MAKING_WORDS = [
  'product|produced|creat|design(?!at)|draft|making|made|manufactur|photograph|painting|printing',
  'herstell|hergestellt|produktion|entsteh|entwurf|entworfen|(?:geistige |werk)?schöpfung',
  'ausführung|verfasst|gezeichnet|gemalt|gedruckt|aufgenommen|(?:fotografische )?aufnahme$',
  'vervaardig|ontwerp|créat|fabrica|réalisation|conception|produzione|creazione|realizzazione',
  'producción|creación|produção|criação|producere|creare|tillverk|framställ|fremstill',
  'valmistus|suunnittelu|tuotanto|kuvaus|luominen|δημιουργία|παραγωγή',
];
const MAKING_WORD = new RegExp(`^(?:${MAKING_WORDS.join('|')})`, 'i');

const PUBLICATION = /^(?:publi[ck]|veröffentlich|uitgave|julkais)|\/(?:publication|lido00228)$/i;

export function isMaking({ types }: ObjectEvent): boolean {
  return types.some(({ value, uri = '' }) => MAKING_URI.test(uri) || MAKING_WORD.test(value));
}

export function isPublication({ types }: ObjectEvent): boolean {
  return types.some(({ value, uri = '' }) => PUBLICATION.test(uri) || PUBLICATION.test(value));
}

/** Words that catalogues put beside a name to weaken an attribution. */
const QUALIFIER_WORDS = [
  '(?:workshop|studio|circle|follower|school|manner|style|imitator|pupil) of|copy after',
  '(?:formerly )?attributed to|werkstatt|umkreis|nachfolger|zugeschrieben|kopie nach',
  '(?:atelier|entourage|suiveur) de|attribué à|toegeschreven aan|(?:atelier|omgeving|navolger) van',
  '(?:bottega|cerchia) di|attribuito a|(?:taller|círculo) de|atribuido a',
];
const QUALIFIER_WORD = new RegExp(`(?<!\\p{L})(?:${QUALIFIER_WORDS.join('|')})(?!\\p{L})`, 'iu');

/** Words before another person's name are a biography, as in "Titian, pupil of Bellini". */
function qualifierIn(display: string, name: string): string | undefined {
  const found = QUALIFIER_WORD.exec(display);
  if (!found) return undefined;
  const nextName = /^ (\p{Lu}\p{L}*)/u.exec(display.slice(found.index + found[0].length))?.[1];
  const isAfterName = /\p{L}/u.test(display.slice(0, found.index));
  return nextName && isAfterName && !name.includes(nextName) ? undefined : found[0];
}

/** The stated qualifiers, else one that only the name for display has. None if `name` has it. */
function qualifierOf(set: XmlElement, name: string, fallback: Fallback): string | undefined {
  const stated = terms(select(set, 'actorInRole/attributionQualifierActor'), fallback);
  // The others are translations.
  const words = stated
    .filter(({ language }) => language === stated[0]?.language)
    .map(({ value }) => value);
  if (words.length === 0) {
    const found = qualifierIn(text(first(set, 'displayActorInRole')) ?? '', name);
    if (!found) return undefined;
    words.push(found);
  }
  const nameWords = ` ${name.toLowerCase().replace(/[(),]/g, ' ')} `;
  const missing = words.filter((word) => !nameWords.includes(` ${word.toLowerCase()} `));
  return distinct(missing).join(', ') || undefined;
}

function actorInRole(set: XmlElement, fallback: Fallback): Agent[] {
  const inRole = first(set, 'actorInRole');
  const found = actor(first(inRole, 'actor'), children(set, 'displayActorInRole'), fallback);
  // Of one role's translations, the first; an actor may also have had several roles.
  const roles = gather(children(inRole, 'roleActor'), (role) =>
    terms([role], fallback).slice(0, 1),
  );
  for (const agent of found) {
    agent.role = roles.map(({ value }) => value).join(', ') || undefined;
    agent.qualifier = qualifierOf(set, agent.value, fallback);
  }
  return found;
}

export function readEvent(event: XmlElement, fallback: Fallback): ObjectEvent {
  const types = terms(children(event, 'eventType'), fallback);
  return {
    types,
    names: texts(preferredFirst(select(event, 'eventName/appellationValue')), fallback),
    actors: gather(children(event, 'eventActor'), (set) => actorInRole(set, fallback)),
    dates: dates(children(event, 'eventDate'), types[0]?.value, fallback),
    places: places(children(event, 'eventPlace'), fallback),
    materials: materials(children(event, 'eventMaterialsTech'), fallback),
    cultures: terms(children(event, 'culture'), fallback),
    periods: terms(children(event, 'periodName'), fallback),
  };
}
