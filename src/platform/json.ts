/** Nothing if the text is not JSON, as in a row that was edited by hand. Check the result with a schema. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
