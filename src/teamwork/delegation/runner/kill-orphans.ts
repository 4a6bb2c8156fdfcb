// Ends a process tree whose worker or verifier has died. The watchdog runs it: kill-orphans.js MARKER ROOT_PID

import { ProcessTree } from './process-tree.ts';

const [marker, root] = process.argv.slice(2);
if (marker) await new ProcessTree(marker, Number(root) || undefined).end();
