// tsc writes no file mode, and `npm link` or a direct call needs the command to be executable.
import { chmodSync } from 'node:fs';

chmodSync(new URL('../dist/cli/main.js', import.meta.url), 0o755);
