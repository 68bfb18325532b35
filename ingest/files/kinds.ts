import { iso2709 } from '../iso2709/index.js';
import { jsonFile } from '../json/kind.js';
import { tableFile } from '../tables/kind.js';
import type { FileKind } from './kind.js';

/** The kinds of file other than XML. The first that matches reads an input; XML takes the rest. */
export const FILE_KINDS: FileKind[] = [iso2709, jsonFile, tableFile];
