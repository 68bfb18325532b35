import { cell } from './cell.js';

export interface Notice {
  text: string;
  /** What still needs the curator. */
  warnings?: string[];
}

/** What came of the last action. It outlives the button, which the action often removes. */
export const notice = cell<Notice | undefined>(undefined);
