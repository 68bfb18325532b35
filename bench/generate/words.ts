import { Random } from './random.js';

// Every piece of text here is ready for XML.

const COMMON = `the of and in a to for with on from by at survey history collection letters harbour
  election church school portrait landscape farm railway trade health labour council minutes
  photograph drawing map river bridge market household youth education migration winter harvest
  silver wooden painted annual report register correspondence northern coastal urban rural`;
const SYLLABLES = `ka ri ten mo lu sen var is ta ne ol berg dal en ko pa ström lin ma ur ve si hä
  tion al der ing ro us an ber ti sta mi nor es por la ke vi sa to har min el gra un fe ré`;

const random = new Random('vocabulary');
const syllables = SYLLABLES.split(/\s+/);
const coined = (): string => random.some(2, 4, () => random.pick(syllables));
const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const list = (length: number, make: () => string): string[] => [
  ...new Set(Array.from({ length }, make)),
];

/** The most frequent first. */
const WORDS = [...new Set([...COMMON.split(/\s+/), ...list(80_000, coined)])];
const NOUNS = WORDS.slice(12);
export const SUBJECTS = list(6000, () => random.some(1, 2, () => random.zipf(NOUNS), ' '));
export const PLACES = list(1500, () => capital(coined()));
const KINDS = ['Workshop', 'Institute', 'Society', 'Press', 'Studio', 'Board', '&amp; Co.'];
export const MAKERS = list(30_000, () => `${capital(coined())} ${random.pick(KINDS)}`);
export const INSTITUTIONS = list(
  60,
  () => `${random.pick(PLACES)} ${random.pick(['Museum', 'Archive', 'Library', 'University'])}`,
);
export const LANGUAGES = ['en', 'de', 'fi', 'fr', 'sv', 'nl', 'es', 'it'];

/** Open and restricted, and none that the gate would quarantine. */
export const RIGHTS = [
  'https://creativecommons.org/licenses/by/4.0/',
  'https://creativecommons.org/publicdomain/zero/1.0/',
  'http://rightsstatements.org/vocab/InC/1.0/',
  'https://creativecommons.org/licenses/by-nc-sa/4.0/',
  'https://creativecommons.org/publicdomain/mark/1.0/',
];

export const phrase = (random: Random, least: number, most: number): string =>
  capital(random.some(least, most, () => random.zipf(WORDS), ' '));

export const prose = (random: Random, least: number, most: number): string =>
  random.some(least, most, () => `${phrase(random, 6, 18)}.`, ' ');
