import { compareText } from '../model/lists.js';
import { SET_SPEC_PART } from '../model/set-spec.js';
import type { SetDefinition } from '../model/set.js';
import { NO_RECORDS, type SetFamily } from './family.js';

const LANGUAGE = { spec: 'language', name: 'Language' };
const OPENAIRE = { spec: 'openaire_data', name: 'OpenAIRE' };
export const SOURCE = { spec: 'source', name: 'Source archive' };

export const BUILT_IN_SPECS = [LANGUAGE.spec, OPENAIRE.spec, SOURCE.spec];

const isUsable = (code: string): boolean => SET_SPEC_PART.test(code);

const specOfLanguage = (code: string): string => `language:${code}`;

function languageSet(code: string): SetDefinition {
  return { spec: specOfLanguage(code), name: `Language ${code}` };
}

export const languageSets: SetFamily = {
  spec: LANGUAGE.spec,
  list: ({ languages }) => [
    LANGUAGE,
    ...languages.filter(isUsable).sort(compareText).map(languageSet),
  ],
  collect({ languages }, specs) {
    for (const code of languages) specs.push(specOfLanguage(code));
  },
  define: (code) => (code === undefined ? LANGUAGE : languageSet(code)),
  select(language) {
    if (language === undefined) return { by: 'language' };
    return isUsable(language) ? { by: 'language', language } : NO_RECORDS;
  },
};

export const openaireSet: SetFamily = {
  spec: OPENAIRE.spec,
  list: () => [OPENAIRE],
  collect({ openaire }, specs) {
    if (openaire) specs.push(OPENAIRE.spec);
  },
  define: (child) => (child === undefined ? OPENAIRE : undefined),
  select: (child) => (child === undefined ? { by: 'openaire' } : NO_RECORDS),
};
