// Fails if a file of src/ imports from a folder that stands above its own. `npm run lint` runs it.

import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** From the top down. A file may import its own layer and those after it. */
const LAYERS = `
  main.ts  index.ts  app/  local/  a2a/
  teamwork/council/  teamwork/delegation/  teamwork/board/  teamwork/rooms/
  relay/overview/  relay/retention/  relay/audit/  relay/guests/  relay/mail/  relay/doorbell/  relay/boxes/
  relay/oauth/  relay/access/  relay/settings/  relay/alerts/
  feature.ts  cli/  console/  http/  platform/  scan/  seal/
`.match(/\S+/g);

/** A feature's commands and pages show several features at once, so they may import any of their group. */
const FRONT_END = /^(relay|teamwork)\/\w+\/(?:cli|console)\//;

const layerOf = (path) => LAYERS.findIndex((layer) => path.startsWith(layer));

function isAllowed(from, to) {
  const group = FRONT_END.exec(from)?.[1];
  return layerOf(from) <= layerOf(to) || (group !== undefined && to.startsWith(group));
}

const files = readdirSync('src', { recursive: true }).filter((path) => /\.tsx?$/.test(path));
const problems = files.flatMap((from) => {
  if (layerOf(from) < 0) return `src/${from} is in no layer. Add its folder to build/check-layers.js`;
  const imports = readFileSync(join('src', from), 'utf8').matchAll(/(?:from |import ?\(?)'(\.[^']+)'/g);
  const upward = Array.from(imports, ([, path]) => join(dirname(from), path)).filter(
    (to) => !isAllowed(from, to),
  );
  return upward.map((to) => `src/${from} imports src/${to}, which stands above it`);
});
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
