// The program that a watchdog turns into: sweep.js MARK ROOT

import { ProcessTree } from './process-tree.ts';

const [mark, root] = process.argv.slice(2);
if (mark) await new ProcessTree(mark, Number(root) || undefined).end();
