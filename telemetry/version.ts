import { createRequire } from 'node:module';

/** This release of Sheaf. The package is found by its name, wherever the bundler has put this code. */
export const { version } = createRequire(import.meta.url)('sheaf-gateway/package.json') as {
  version: string;
};
