import { test } from 'vitest';
import { callSheaf } from '../support/call-sheaf.js';
import { ROOT } from '../support/sheaf.js';
import { followTutorial } from '../support/tutorial.js';

test('the tutorial can be followed word for word, and shows what its commands print', () =>
  followTutorial(ROOT, callSheaf));
