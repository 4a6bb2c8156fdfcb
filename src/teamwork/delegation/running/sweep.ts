// The program that a watchdog turns into: sweep.js MARK ROOT

import { Tree } from './tree.ts';

const [mark, root] = process.argv.slice(2);
if (mark) await new Tree(mark, Number(root) || undefined).end();
