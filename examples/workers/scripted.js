// A worker's command with a script in place of a model, for trying teamwork at no cost.
// The first line of a task's description names a file, and the rest is what to write in it.

import { serve } from './serve.js';

const WRITE_FILE = `printf %s "$2" > "./$1" && echo '{"type": "done"}'`;

await serve({
  command: ({ description }) => {
    const [file, ...lines] = description.split('\n');
    if (!/^\w[\w.-]*$/.test(file)) throw new Error('The description must begin with the name of a file.');
    return ['sh', '-c', WRITE_FILE, 'sh', file, `${lines.join('\n')}\n`];
  },

  read(_event, run) {
    Object.assign(run, { answer: 'Wrote the file.', cost_usd: 0 });
  },
});
