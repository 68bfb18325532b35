import { readStudies } from '../support/docstore.js';

const IDS = readStudies().map((study) => study._aggregator_identifier);

/** The identifier of a fixture: `idOf('S01')`. */
export const idOf = (name: string): string => IDS[Number(name.slice(1)) - 1] ?? name;

/** The reverse. An identifier that is no fixture's stays as it is. */
export const nameOf = (id: string): string =>
  IDS.includes(id) ? `S${String(IDS.indexOf(id) + 1).padStart(2, '0')}` : id;

export const ALPHA = 'https://alpha.example.org/v0/oai';
export const BETA = 'https://beta.example.org/oai';
export const GAMMA = 'https://gamma.example.org/oai';
export const HUB = 'https://hub.example.org/oai';
