// The few values of the model that the command line needs to word its results and errors.

export { SheafError } from '../model/errors.js';
export { OUTCOMES } from '../model/run.js';
export { publicUrl } from '../model/public-url.js';
export { formatTime } from '../model/time.js';
