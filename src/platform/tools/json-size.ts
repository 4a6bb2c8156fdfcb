// Parsing JSON costs by its objects, lists and keys more than by its bytes: 2 MiB of `[[[[` take 400 ms.

/** Far more than the arguments of any tool hold. */
export const MAX_JSON_NODES = 10_000;

/** Whether the text has more objects, lists and keys than that. It need not be valid JSON. */
export function hasTooManyNodes(json: string): boolean {
  if (json.length <= MAX_JSON_NODES) return false;
  // Counting those inside strings too is ten times faster, and nearly always settles it.
  if (json.split(/[{[:]/, MAX_JSON_NODES + 1).length <= MAX_JSON_NODES) return false;
  let nodes = 0;
  let quoted = false;
  for (let index = 0; index < json.length && nodes <= MAX_JSON_NODES; index++) {
    const character = json[index];
    if (character === '\\') index++;
    else if (character === '"') quoted = !quoted;
    else if (!quoted && (character === '{' || character === '[' || character === ':')) nodes++;
  }
  return nodes > MAX_JSON_NODES;
}
