import { loadConfiguration } from '../../config/configuration.js';
import { OPTION_KEYS } from '../../config/names.js';
import { tempFolder } from '../support/sheaf.js';

/** Every option, as a command run among these files and variables gets it. */
export async function load(files = {}, environment = {}) {
  const cwd = tempFolder(files);
  try {
    const surroundings = { flags: new Map(), environment, cwd };
    return { ...(await loadConfiguration(OPTION_KEYS, surroundings)), cwd };
  } catch (error) {
    error.message = error.message.replaceAll(`${cwd}/`, '');
    throw error;
  }
}

export const loadYaml = (text, environment?) => load({ 'sheaf.yaml': text }, environment);
export const loadIni = (text) => load({ 'oai.ini': text }, { CDCAGG_CONFIG: 'oai.ini' });

export const mistake = (message) => ({ code: 'USAGE', message });
