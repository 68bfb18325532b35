import type { FileKind } from './kind.js';

/** The kinds of file other than XML. The first that matches reads an input; XML takes the rest. */
export const FILE_KINDS: FileKind[] = [];
