// The package's whole library surface. All else under dist/ is private, and may change.

export { SheafError, type ErrorCode } from '../model/errors.js';
export { harvest, type Harvested, type HarvestOptions, type HarvestResult } from './harvest.js';
export {
  mountServer,
  startServer,
  type MountedServer,
  type RunningServer,
  type ServerOptions,
} from './server.js';
export type { Content, Description } from './published-types.js';
export type { OriginDescription } from '../model/provenance.js';
export type { Fault } from '../model/quarantine.js';
