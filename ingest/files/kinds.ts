import { iso2709 } from '../iso2709/index.js';
import type { FileKind } from './kind.js';

/** The kinds of file other than XML. The first that matches reads an input; XML takes the rest. */
export const FILE_KINDS: FileKind[] = [iso2709];
